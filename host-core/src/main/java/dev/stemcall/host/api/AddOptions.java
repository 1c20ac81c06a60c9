package dev.stemcall.host.api;

/**
 * How a player is added to an area.
 *
 * @param watch as a spectator, who sees what all members may, is seen by nobody, takes no seat and can't address anything
 */
public record AddOptions(boolean watch) {}
