package dev.stemcall.host.net;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.CookieHeaderNames;
import io.netty.handler.codec.http.cookie.DefaultCookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import io.netty.handler.codec.http.cookie.ServerCookieEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Keeps a copy of a page's guest token in a cookie, because Safari clears a site's storage after a week but keeps a
 * cookie that the server has set. The cookie logs nobody in: only the host's own pages can get the token back from it.
 */
final class GuestCookie {
    static final String PATH = "/stemcall-guest";

    private static final Pattern TOKEN = Pattern.compile("stemcall-guest-1-[0-9a-f]{48}");
    /** The longest that browsers allow. Each visit renews it. */
    private static final Duration LIFETIME = Duration.ofDays(400);

    private GuestCookie() {}

    /** Answers with the token to use: the page's own, unless the page has just made that and the cookie has one. */
    static FullHttpResponse answer(HttpRequest request) {
        HttpHeaders headers = request.headers();
        // A browser sends Origin with every request that another origin could add a header to, or read the answer of.
        if (headers.contains(HttpHeaderNames.ORIGIN)) {
            throw new HttpRefusal(HttpResponseStatus.FORBIDDEN, "Only this host's own pages have a guest cookie.");
        }
        Map<String, List<String>> query = query(request);
        String offered = headers.get("stemcall-guest", "");
        String seat = String.join(",", query.getOrDefault("seat", List.of()));
        if (!TOKEN.matcher(offered).matches() || !seat.matches("[0-7]")) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "This path takes a seat and a guest token.");
        }
        // Cookies ignore the port, so it is part of the name. No other subdomain can set a cookie with this prefix.
        boolean secure = query.containsKey("secure");
        String port = headers.get(HttpHeaderNames.HOST, "").replaceFirst("^.*?(?::(\\d{1,5}))?$", "$1");
        String name = (secure ? "__Host-" : "") + "stemcall-guest-" + port + "-" + seat;
        String token = query.containsKey("new") ? kept(headers, name, offered) : offered;

        DefaultCookie cookie = new DefaultCookie(name, token);
        cookie.setMaxAge(LIFETIME.toSeconds());
        cookie.setHttpOnly(true);
        cookie.setSameSite(CookieHeaderNames.SameSite.Strict);
        cookie.setSecure(secure);
        cookie.setPath(secure ? "/" : null);
        FullHttpResponse response = Responses.of(HttpResponseStatus.OK, Resource.text("text/plain", token));
        response.headers()
                .set(HttpHeaderNames.SET_COOKIE, ServerCookieEncoder.STRICT.encode(cookie))
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
        return response;
    }

    private static String kept(HttpHeaders headers, String name, String otherwise) {
        return headers.getAll(HttpHeaderNames.COOKIE).stream()
                .flatMap(line -> ServerCookieDecoder.STRICT.decodeAll(line).stream())
                .filter(cookie -> cookie.name().equals(name))
                .map(Cookie::value)
                .filter(TOKEN.asMatchPredicate())
                .findFirst()
                .orElse(otherwise);
    }

    private static Map<String, List<String>> query(HttpRequest request) {
        try {
            return new QueryStringDecoder(request.uri()).parameters();
        } catch (IllegalArgumentException badEscape) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The query has a malformed escape.");
        }
    }
}
