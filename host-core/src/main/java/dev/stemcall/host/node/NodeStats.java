package dev.stemcall.host.node;

import dev.stemcall.host.console.NodeFigures;
import dev.stemcall.host.execution.Profile;
import dev.stemcall.host.session.TrafficStats;
import java.util.Map;

/** A view of one node's figures, for any thread. They may lag a little. */
public final class NodeStats implements NodeFigures {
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

    @Override
    public Map<String, Number> calls() {
        return calls;
    }

    @Override
    public Map<Profile.Key, Long> scriptMillis() {
        return profile.millis();
    }

    @Override
    public TrafficStats traffic() {
        return traffic;
    }

    @Override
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

    @Override
    public int queuedCalls() {
        return queuedCalls;
    }

    @Override
    public int waitingHandlers() {
        return waitingHandlers;
    }
}
