package dev.stemcall.host.net;

import dev.stemcall.host.settings.BadSetting;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which web pages may talk to a port. */
public final class Origins {
    private static final String ANY = "*";

    /** What Electron sends for a page on the disk. */
    private static final String FILES = "file://";

    private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*://([^/\\s*]+)");
    private static final Pattern PORT = Pattern.compile(":\\d+$");

    private final Set<String> listed = new HashSet<>();
    private final Set<String> listedHosts = new HashSet<>();
    private final boolean onLoopback;

    public Origins(List<String> origins, boolean onLoopback) {
        this.onLoopback = onLoopback;
        for (String origin : origins) {
            // As a browser would spell it.
            String spelled = origin.toLowerCase(Locale.ROOT)
                    .replaceAll("(?<![/:])/$", "")
                    .replaceAll("^(https:.*):443$|^(http:.*):80$", "$1$2");
            Matcher parts = ORIGIN.matcher(spelled);
            if (parts.matches()) {
                listedHosts.add(withoutPort(parts.group(1)));
            } else if (!spelled.equals(ANY) && !spelled.equals(FILES)) {
                throw new BadSetting(
                        "listen.origins has \"" + origin + "\", but takes * or origins such as https://example.com");
            }
            listed.add(spelled);
        }
    }

    /**
     * Any site can point a name of its own at 127.0.0.1, and its pages would then count as the port's own. So a port on
     * loopback answers only to loopback's names and to those of the listed origins.
     */
    public void checkHost(HttpHeaders headers) {
        String host = withoutPort(lowerCase(headers, HttpHeaderNames.HOST));
        if (onLoopback && !host.isEmpty() && !isLoopback(host) && !listedHosts.contains(host)) {
            throw new HttpRefusal(
                    HttpResponseStatus.FORBIDDEN,
                    "This host name is not a loopback name, and is not in listen.origins.");
        }
    }

    /** A request without an Origin comes from a native client, which could have claimed any. */
    boolean allows(HttpHeaders headers) {
        String origin = lowerCase(headers, HttpHeaderNames.ORIGIN);
        if (origin.isEmpty() || listed.contains(ANY) || listed.contains(origin)) {
            return true;
        }
        Matcher parts = ORIGIN.matcher(origin);
        return parts.matches()
                && (parts.group(1).equals(lowerCase(headers, HttpHeaderNames.HOST))
                        || isLoopback(withoutPort(parts.group(1))));
    }

    private static String lowerCase(HttpHeaders headers, CharSequence name) {
        return headers.get(name, "").toLowerCase(Locale.ROOT);
    }

    private static String withoutPort(String authority) {
        return PORT.matcher(authority).replaceFirst("");
    }

    private static boolean isLoopback(String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        return literal != null ? literal.isLoopbackAddress() : host.equals("localhost") || host.endsWith(".localhost");
    }
}
