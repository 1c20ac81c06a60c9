package dev.stemcall.host.node;

import dev.stemcall.host.execution.Profile;
import dev.stemcall.host.session.TrafficStats;
import java.util.Map;

/** A view of one node's figures, for any thread. They may lag a little. */
public final class NodeStats {
    private final TrafficStats traffic;
    private final Map<String, Number> calls;
    private final Profile profile;
    private volatile long messagesSent;
    volatile int players;
    volatile int areas;
    volatile int queuedCalls;
    volatile int waitingHandlers;

    NodeStats(TrafficStats traffic, Map<String, Number> calls, Profile profile) {
        this.traffic = traffic;
        this.calls = calls;
        this.profile = profile;
    }

    /** Calls from clients, by declared name. */
    public Map<String, Number> calls() {
        return calls;
    }

    /** How long each handler has run, by sampling. */
    public Map<Profile.Key, Long> scriptMillis() {
        return profile.millis();
    }

    public TrafficStats traffic() {
        return traffic;
    }

    public int players() {
        return players;
    }

    public int areas() {
        return areas;
    }

    /** Messages to other nodes. */
    public long messagesSent() {
        return messagesSent;
    }

    void countMessages(long total) {
        if (total != messagesSent) {
            messagesSent = total;
        }
    }

    /** Clients' calls that wait for an earlier one. */
    public int queuedCalls() {
        return queuedCalls;
    }

    /** Handlers that are awaiting. */
    public int waitingHandlers() {
        return waitingHandlers;
    }
}
