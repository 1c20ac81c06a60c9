package dev.stemcall.host.net;

import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.settings.Settings;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The proxies that are trusted to report a client's address. */
final class Proxies {
    /** As Azure writes a client. */
    private static final Pattern WITH_PORT = Pattern.compile("^([\\d.]+|\\[.*]):\\d+$");

    private final List<IpSubnetFilterRule> networks;
    private final boolean proxyProtocol;

    Proxies(Settings.Listen settings) {
        networks = settings.proxies().stream().map(Proxies::network).toList();
        proxyProtocol = settings.proxyProtocol();
        if (proxyProtocol && networks.isEmpty()) {
            throw new BadSetting("listen.proxy_protocol is on, so listen.proxies must list the proxy's address");
        }
    }

    private static IpSubnetFilterRule network(String spelled) {
        String[] parts = spelled.split("/", 2);
        try {
            InetAddress address = InetAddress.ofLiteral(parts[0]);
            int bits = parts.length == 2 ? Integer.parseInt(parts[1]) : address.getAddress().length * Byte.SIZE;
            return new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
        } catch (IllegalArgumentException e) {
            throw new BadSetting(
                    "listen.proxies has \"" + spelled + "\", but takes addresses such as 10.0.0.1 or 10.0.0.0/8");
        }
    }

    boolean lists(InetAddress address) {
        return networks.stream().anyMatch(network -> network.matches(new InetSocketAddress(address, 0)));
    }

    boolean speakProxyProtocol() {
        return proxyProtocol;
    }

    /** The last address in X-Forwarded-For that is no listed proxy. The client itself wrote whatever is before it. */
    @Nullable
    InetAddress client(HttpHeaders headers) {
        String[] hops = String.join(",", headers.getAll("x-forwarded-for")).split(",", -1);
        for (int i = hops.length - 1; i >= 0; i--) {
            InetAddress hop = NetUtil.createInetAddressFromIpAddressString(
                    WITH_PORT.matcher(hops[i].strip()).replaceFirst("$1"));
            if (hop == null || !lists(hop)) {
                return hop;
            }
        }
        return null;
    }
}
