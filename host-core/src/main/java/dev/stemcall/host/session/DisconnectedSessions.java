package dev.stemcall.host.session;

import dev.stemcall.wire.Code;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;

/** The sessions whose link is down. They hold no socket, so only this bounds them. Belongs to the node's thread. */
final class DisconnectedSessions {
    private final int capacity;
    private final LinkedHashSet<Session> all = new LinkedHashSet<>();
    private final Map<String, LinkedHashSet<Session>> byAddress = new HashMap<>();

    DisconnectedSessions(int capacity) {
        this.capacity = capacity;
    }

    /** Makes room by ending the oldest from the same address, so that one who abandons many costs others little. */
    void add(Session session) {
        if (all.size() >= capacity) {
            byAddress
                    .getOrDefault(session.address(), all)
                    .getFirst()
                    .end(
                            Code.NOT_FOUND,
                            "too many players were waiting to resume (limits.max_connections); log in again");
        }
        all.add(session);
        byAddress.computeIfAbsent(session.address(), _ -> new LinkedHashSet<>()).add(session);
    }

    void remove(Session session) {
        if (all.remove(session)) {
            byAddress.computeIfPresent(
                    session.address(), (_, same) -> same.remove(session) && same.isEmpty() ? null : same);
        }
    }
}
