package dev.stemcall.host.console;

import dev.stemcall.host.execution.Profile;
import dev.stemcall.host.session.TrafficStats;
import java.util.Map;

/** The running totals of one node that the console shows. */
public interface NodeFigures {
    int players();

    /** Clients' calls that wait for an earlier one. */
    int queuedCalls();

    /** Handlers that are awaiting. */
    int waitingHandlers();

    /** Calls from clients, by declared name. */
    Map<String, Number> calls();

    /** How long each handler has run, by sampling. */
    Map<Profile.Key, Long> scriptMillis();

    TrafficStats traffic();
}
