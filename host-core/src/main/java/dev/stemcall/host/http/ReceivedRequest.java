package dev.stemcall.host.http;

import dev.stemcall.host.api.HttpRequest;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Failure;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A complete request, as its handler gets it. */
@SuppressWarnings("ArrayRecordComponent") // The body is handed over, not compared.
record ReceivedRequest(
        String method,
        String path,
        Map<String, String> params,
        Map<String, String> query,
        Map<String, String> headers,
        String address,
        byte[] body)
        implements HttpRequest {
    @Override
    public byte[] bytes() {
        return body.clone();
    }

    @Override
    public String text() {
        return new String(body, StandardCharsets.UTF_8);
    }

    @Override
    public @Nullable Object json() {
        try {
            return AnyJson.FORMAT.read(body, 0, body.length);
        } catch (Failure malformed) {
            throw new Refusal("The body is not valid JSON: " + malformed.reason());
        }
    }

    /** The query, the headers and the body may hold secrets. */
    @Override
    public String toString() {
        return method + " " + path;
    }
}
