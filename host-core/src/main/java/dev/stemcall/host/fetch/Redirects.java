package dev.stemcall.host.fetch;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.Locale;
import java.util.Set;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** Which redirects fetch follows, and with what. The server that sends one is not trusted as the script is. */
final class Redirects {
    static final int MAX = 10;

    private static final Set<Integer> STATUSES = Set.of(301, 302, 303, 307, 308);

    /** Any other header may be a credential, whatever it is called. */
    private static final Set<String> HARMLESS =
            Set.of("accept", "accept-encoding", "accept-language", "range", "user-agent");

    private Redirects() {}

    static boolean isRedirect(int status) {
        return STATUSES.contains(status);
    }

    /** The request that follows from a redirect. Throws Forbidden if none may. */
    static Request next(Request sent, int status, String location) {
        HttpUrl target = target(sent.url(), location);
        if (sent.isHttps() && !target.isHttps()) {
            throw refused("from https to plain http");
        }
        boolean sameOrigin = origin(target).equals(origin(sent.url()));
        boolean becomesGet = status == 303
                ? !sent.method().equals("HEAD")
                : status < 303 && sent.method().equals("POST");
        if (sent.body() instanceof SingleUseBody body && body.contentLength() > 0 && !becomesGet && !sameOrigin) {
            throw refused("that would send the body to another origin");
        }
        Request.Builder next = sent.newBuilder().url(target);
        for (String name : sent.headers().names()) {
            String lower = name.toLowerCase(Locale.ROOT);
            if (sameOrigin ? becomesGet && lower.startsWith("content-") : !HARMLESS.contains(lower)) {
                next.removeHeader(name);
            }
        }
        return (becomesGet ? next.get() : next).build();
    }

    /** Throws Forbidden if a server at {@code from} may not send fetch on to {@code to}. */
    static void requireOutward(AddressScope from, AddressScope to) {
        if (from == AddressScope.PUBLIC && to != AddressScope.PUBLIC) {
            throw refused("from a public address to a private one");
        }
    }

    static Failure refused(String which) {
        return new Failure(Code.FORBIDDEN, "the server answered with a redirect " + which + ", which is not followed");
    }

    private static HttpUrl target(HttpUrl base, String location) {
        HttpUrl target = base.resolve(location);
        if (target == null || !(target.username() + target.password()).isEmpty()) {
            throw refused("to a URL that fetch doesn't support");
        }
        return target;
    }

    private static String origin(HttpUrl url) {
        return url.scheme() + "://" + url.host() + ":" + url.port();
    }
}
