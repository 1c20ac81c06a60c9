package dev.stemcall.contract.model;

/**
 * A public HTTP route. Both limits are always set, to their defaults if the tag has none.
 *
 * @param method in capitals
 * @param path starts with a slash; a segment such as {@code :board} is a parameter
 * @param name the handler's
 * @param maxBytes the largest body
 * @param maxRate requests a second from one address
 */
public record HttpRoute(String method, String path, String name, int maxBytes, int maxRate, Origin origin) {
    public static final int DEFAULT_MAX_BYTES = 64 * 1024;
    public static final int DEFAULT_MAX_RATE = 20;
}
