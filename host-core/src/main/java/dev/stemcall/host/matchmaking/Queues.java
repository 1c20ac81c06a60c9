package dev.stemcall.host.matchmaking;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.MatchQueue;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The queues that the live scripts declare. Belongs to the node's thread. */
final class Queues {
    private List<MatchQueue> declared = List.of();

    /** Returns whether anything has changed. */
    boolean adopt(Contract contract) {
        List<MatchQueue> before = declared;
        declared = contract.queues();
        return !before.equals(declared);
    }

    @Nullable
    MatchQueue find(String name) {
        return named(declared, name).orElse(null);
    }

    MatchQueue require(String name) {
        return require(declared, name);
    }

    static MatchQueue require(List<MatchQueue> queues, String name) {
        return named(queues, name)
                .orElseThrow(() -> new IllegalArgumentException(
                        name + " is not a queue; declare it with ///@ Queue " + name + " Into KIND"));
    }

    private static Optional<MatchQueue> named(List<MatchQueue> queues, String name) {
        return queues.stream().filter(queue -> queue.name().equals(name)).findFirst();
    }
}
