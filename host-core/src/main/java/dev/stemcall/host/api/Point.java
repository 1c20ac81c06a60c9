package dev.stemcall.host.api;

/** A position. Scripts give a {@code Vector2}, a {@code Vector3} or its fields; without {@code z}, that is 0. */
public record Point(double x, double y, double z) {}
