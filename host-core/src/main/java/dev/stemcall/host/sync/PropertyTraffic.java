package dev.stemcall.host.sync;

/** A synced property's changes since the scripts were loaded, and their size before they are copied to each viewer. */
public record PropertyTraffic(String property, long changes, long bytes) {}
