package dev.stemcall.host.fetch;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import okhttp3.Dns;

/**
 * A name with the addresses that one look-up gave. As the client's DNS it makes the client connect to what was checked,
 * whatever the name means by then. The client shares a connection only between equal destinations.
 */
record Destination(String host, AddressScope zone, List<InetAddress> addresses) implements Dns {
    /** Finds a name's addresses. It may block, and can't be interrupted. */
    interface Resolver {
        Destination resolve(String host) throws UnknownHostException;
    }

    /** The first address decides the zone, and those of other zones are left out. */
    static Destination resolve(String host) throws UnknownHostException {
        List<InetAddress> all = List.of(InetAddress.getAllByName(host));
        AddressScope zone = AddressScope.of(all.getFirst());
        return new Destination(
                host,
                zone,
                all.stream().filter(address -> AddressScope.of(address) == zone).toList());
    }

    /** Any other name is that of the JVM's HTTP proxy. */
    @Override
    public List<InetAddress> lookup(String name) throws UnknownHostException {
        return name.equals(host) ? addresses : Dns.SYSTEM.lookup(name);
    }
}
