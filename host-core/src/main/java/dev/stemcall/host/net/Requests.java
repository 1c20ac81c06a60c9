package dev.stemcall.host.net;

import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.HexFormat;

/** HTTP requests. */
public final class Requests {
    private Requests() {}

    /** The decoded path, without the query. Throws {@link HttpRefusal} if the request is malformed. */
    public static String path(HttpRequest request) {
        if (request.decoderResult().isFailure()) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The request is malformed or too long.");
        }
        try {
            return new QueryStringDecoder(request.uri()).path();
        } catch (IllegalArgumentException badEscape) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The path has a malformed escape.");
        }
    }

    /** What limits for one address go by. One subscriber has a whole /64 of IPv6. */
    public static String subscriber(InetAddress client) {
        return HexFormat.of().formatHex(client.getAddress(), 0, client instanceof Inet6Address ? 8 : 4);
    }
}
