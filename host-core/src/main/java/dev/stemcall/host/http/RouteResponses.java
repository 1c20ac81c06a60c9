package dev.stemcall.host.http;

import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.net.HttpRefusal;
import dev.stemcall.host.net.Resource;
import dev.stemcall.host.net.Responses;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.UnsupportedValue;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what a route's handler gave into an HTTP response. No message quotes a header's value. */
final class RouteResponses {
    private static final String SHAPE = "an object with status, headers or body";
    private static final Set<String> FIELDS = Set.of("status", "headers", "body");
    private static final Set<String> OWN_HEADERS =
            Set.of("connection", "content-length", "transfer-encoding", "upgrade");
    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern VALUE = Pattern.compile("[\\t\\p{Print}]*");

    private RouteResponses() {}

    /** Throws {@link BadValue}. */
    static FullHttpResponse of(@Nullable Object result) {
        Map<?, ?> fields = switch (defined(result)) {
            case null -> Map.of();
            case Map<?, ?> map -> map;
            default -> throw BadValue.expected(SHAPE, result);
        };
        for (Object key : fields.keySet()) {
            if (!FIELDS.contains(String.valueOf(key))) {
                throw new BadValue("expected " + SHAPE + ", but it has " + key + "; put the data into body");
            }
        }
        Object body = defined(fields.get("body"));
        FullHttpResponse response =
                Responses.of(status(defined(fields.get("status")), body != null), Resource.of(body));
        Object headers = defined(fields.get("headers"));
        if (headers instanceof Map<?, ?> byName) {
            byName.forEach((name, value) -> setHeader(response.headers(), String.valueOf(name), value));
        } else if (headers != null) {
            throw BadValue.expected("an object", headers).under("headers");
        }
        return response;
    }

    static FullHttpResponse ofFailure(Failure failure) {
        if (failure instanceof Refusal) {
            return Responses.of(HttpResponseStatus.BAD_REQUEST, Resource.text("text/plain", failure.reason()));
        }
        return failure.code() == Code.UNAVAILABLE || failure.code() == Code.SHUTDOWN
                ? unavailable()
                : new HttpRefusal(HttpResponseStatus.INTERNAL_SERVER_ERROR, "The request failed.").response();
    }

    static FullHttpResponse unavailable() {
        return new HttpRefusal(HttpResponseStatus.SERVICE_UNAVAILABLE, "The request could not be finished.").response();
    }

    private static @Nullable Object defined(@Nullable Object value) {
        return value instanceof UnsupportedValue foreign
                        && foreign.description().equals("undefined")
                ? null
                : value;
    }

    private static HttpResponseStatus status(@Nullable Object status, boolean hasBody) {
        if (status == null) {
            return hasBody ? HttpResponseStatus.OK : HttpResponseStatus.NO_CONTENT;
        } else if (status instanceof Number number
                && number.intValue() == number.doubleValue()
                && number.intValue() >= 200
                && number.intValue() <= 599) {
            return HttpResponseStatus.valueOf(number.intValue());
        }
        throw BadValue.expected("a whole number from 200 to 599", status).under("status");
    }

    /** A list gives the header once for each element, as Set-Cookie needs. */
    private static void setHeader(HttpHeaders headers, String name, @Nullable Object value) {
        if (!NAME.matcher(name).matches()) {
            throw new BadValue("a name has a character that a header's name can't hold").under("headers");
        } else if (OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
            throw new BadValue("the host sets this header itself").under("headers." + name);
        }
        headers.remove(name);
        for (Object each : value instanceof List<?> list ? list : Collections.singletonList(value)) {
            if (!(each instanceof CharSequence text) || !VALUE.matcher(text).matches()) {
                throw new BadValue("expected text of printable ASCII, on one line").under("headers." + name);
            }
            headers.add(name, text.toString().strip());
        }
    }
}
