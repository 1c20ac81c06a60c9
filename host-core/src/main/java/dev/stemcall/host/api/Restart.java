package dev.stemcall.host.api;

/**
 * How a test's host is restarted.
 *
 * @param crash ends it as a kill does: no hook runs, and what is not on disk is lost
 */
public record Restart(boolean crash) {}
