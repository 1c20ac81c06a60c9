package dev.stemcall.host.api;

import dev.stemcall.validation.AnyJson;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The whole answer to {@code Host.fetch}.
 *
 * @param headers by lower-case name, with repeated ones joined by commas
 */
@SuppressWarnings("ArrayRecordComponent") // The body is handed over, not compared.
public record FetchResponse(int status, Map<String, String> headers, byte[] bytes) {
    public boolean ok() {
        return status >= 200 && status < 300;
    }

    @Override
    @Script.Function
    public byte[] bytes() {
        return bytes;
    }

    @Script.Function
    public String text() {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** The body read by the rules of {@code any}. */
    @Script.Function
    public @Nullable Object json() {
        return AnyJson.FORMAT.read(bytes, 0, bytes.length);
    }
}
