package dev.stemcall.host.api;

import dev.stemcall.wire.Code;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A test's answer to {@code Host.fetch}.
 *
 * @param status 200 if left out
 * @param body goes as JSON unless it is text or bytes
 * @param fail makes the fetch fail with this code instead, such as Timeout
 */
public record MockResponse(
        @Nullable Integer status,
        Map<String, String> headers,
        @Nullable Object body,
        @Nullable Code fail) {}
