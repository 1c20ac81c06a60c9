package dev.stemcall.host.api;

import java.util.Map;

/**
 * An area as {@code Host.listAreas} found it.
 *
 * @param area its handle, which may be at home on another node
 * @param labels its labels
 * @param players how many seats are taken; spectators take none
 * @param locked whether matchmaking passes over it
 */
public record AreaListing(Area area, Map<String, String> labels, int players, boolean locked) {}
