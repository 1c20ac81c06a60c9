package dev.stemcall.wire;

/**
 * Stands for a script value that no declared type can hold, so that the codec can name it in its error.
 *
 * @param description such as "undefined" or "a function"
 */
public record UnsupportedValue(String description) {}
