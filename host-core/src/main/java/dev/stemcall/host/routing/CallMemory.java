package dev.stemcall.host.routing;

/**
 * The memory that clients' calls take from their start to their end, by estimate. A handler that awaits keeps its
 * arguments, which may be a hundred times their bytes, and nothing can take them from it. Belongs to the node's thread.
 */
public final class CallMemory {
    /** For the handler's frame, its promises and its deadline. */
    private static final int CALL_BYTES = 1024;

    /** For a small object in a script, which is the most expensive kind of value. */
    private static final int VALUE_BYTES = 96;

    /** A player can always run one call of this weight, so a full node still serves ordinary play. */
    private static final int ORDINARY_BYTES = 8 * 1024;

    /** How many players it takes to fill a node with Concurrent calls. */
    private static final int PLAYERS_TO_FILL = 8;

    private final long limit;
    private long total;
    private int waitingCalls;

    public CallMemory(long limit) {
        this.limit = limit;
    }

    static long weigh(int payloadBytes, long values) {
        return CALL_BYTES + 2L * payloadBytes + VALUE_BYTES * values;
    }

    boolean admits(long weight) {
        return weight <= ORDINARY_BYTES || total == 0 || total + weight <= limit;
    }

    /** Whether a player whose running calls weigh this much may start more beside them. */
    boolean allowsMoreThan(long playersWeight) {
        return total <= limit && playersWeight <= limit / PLAYERS_TO_FILL;
    }

    /** How many calls wait for an earlier one, in all queues. */
    public int waitingCalls() {
        return waitingCalls;
    }

    void addWaiting(int calls) {
        waitingCalls += calls;
    }

    void add(long weight) {
        total += weight;
    }
}
