package dev.stemcall.host.api;

import java.util.Map;

/**
 * A request that a script made with {@code Host.fetch} while a test had mocks.
 *
 * @param headers by lower-case name
 * @param body as UTF-8; empty if there was none
 */
public record MockedFetch(String method, String url, Map<String, String> headers, String body) {}
