package dev.stemcall.host.fetch;

import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** A script's URL and options, checked and copied. No message quotes a path or a header's value: both can be secrets. */
record FetchRequest(Request http, long timeoutMillis) {
    private static final List<String> OPTIONS = List.of("method", "headers", "body", "timeout");
    private static final Set<String> OWN_HEADERS =
            Set.of("connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

    static FetchRequest of(String url, Map<String, ?> options, long defaultTimeoutMillis) {
        for (Object name : options.keySet()) {
            if (!OPTIONS.contains(name.toString())) {
                throw new IllegalArgumentException(
                        "fetch has no option " + name + "; it takes " + String.join(", ", OPTIONS));
            }
        }
        // With no Accept-Encoding, the client would unzip the answer and drop the headers that describe it.
        Request.Builder request = new Request.Builder().url(url(url)).header("Accept-Encoding", "identity");
        byte[] body = body(options.get("body"));
        String method = text("method", Objects.requireNonNullElse(options.get("method"), "GET"))
                .toUpperCase(Locale.ROOT);
        boolean reads = method.equals("GET") || method.equals("HEAD");
        if (!method.matches("[A-Z_-]+") || method.equals("CONNECT")) {
            throw BadValue.expected("an HTTP method", method).under("method");
        } else if (body != null && reads) {
            throw new IllegalArgumentException("a " + method + " can't have a body; set fetch's method");
        }
        request.method(method, reads ? null : new SingleUseBody(body == null ? new byte[0] : body));
        if (options.get("body") instanceof CharSequence) {
            request.header("Content-Type", "text/plain;charset=UTF-8");
        }
        headers(options.get("headers"), request);
        return new FetchRequest(request.build(), timeout(options.get("timeout"), defaultTimeoutMillis));
    }

    String host() {
        return http.url().host() + ":" + http.url().port();
    }

    /** {@link URI} is the stricter parser: it refuses what two parsers could read differently. */
    static HttpUrl url(String url) {
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException bad) {
            throw new IllegalArgumentException(
                    "fetch's URL is not valid: " + bad.getReason() + " at index " + bad.getIndex());
        }
        if (!("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()))
                || uri.getHost() == null) {
            throw new IllegalArgumentException("fetch's URL must start with http:// or https:// and a valid host name");
        } else if (uri.getUserInfo() != null) {
            throw new IllegalArgumentException("fetch's URL can't hold credentials; send an Authorization header");
        }
        HttpUrl parsed = HttpUrl.parse(url);
        if (parsed == null) {
            throw new IllegalArgumentException("fetch's URL has a host name or a port that is not valid");
        }
        return parsed;
    }

    private static byte @Nullable [] body(@Nullable Object body) {
        return switch (body) {
            case null -> null;
            case byte[] bytes -> bytes.clone();
            case CharSequence text -> Text.wellFormed(text.toString()).getBytes(StandardCharsets.UTF_8);
            default -> throw BadValue.expected("text or bytes", body).under("body");
        };
    }

    private static void headers(@Nullable Object headers, Request.Builder request) {
        if (headers instanceof Map<?, ?> byName) {
            byName.forEach((key, value) -> {
                String name = text("headers", key);
                String text = text("headers." + name, value);
                if (OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                    throw new IllegalArgumentException("the header " + name + " is set by fetch itself");
                }
                try {
                    request.header(name, text);
                } catch (IllegalArgumentException quotesTheValue) {
                    throw new IllegalArgumentException(
                            "the header " + name + " has a character that a header can't hold");
                }
            });
        } else if (headers != null) {
            throw BadValue.expected("an object", headers).under("headers");
        }
    }

    private static long timeout(@Nullable Object millis, long otherwise) {
        if (millis == null) {
            return otherwise;
        } else if (millis instanceof Number number && number.doubleValue() >= 1) {
            return number.longValue();
        }
        throw BadValue.expected("1 or more milliseconds", millis).under("timeout");
    }

    private static String text(String option, @Nullable Object value) {
        if (!(value instanceof CharSequence)) {
            throw BadValue.expected("a string", value).under(option);
        }
        return value.toString();
    }
}
