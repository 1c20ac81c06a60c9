package dev.stemcall.host.cluster;

import dev.stemcall.host.session.ClientLink;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Where the nodes of one process leave sockets for each other. Any thread. */
public final class LocalLinks {
    private final Set<Long> nodes = ConcurrentHashMap.newKeySet();
    private final Map<Message.LinkRef, ClientLink> links = new ConcurrentHashMap<>();

    public void join(long node) {
        nodes.add(node);
    }

    boolean has(long node) {
        return nodes.contains(node);
    }

    void put(Message.LinkRef ref, ClientLink link) {
        links.put(ref, link);
    }

    ClientLink take(Message.LinkRef ref) {
        return Objects.requireNonNull(links.remove(ref));
    }
}
