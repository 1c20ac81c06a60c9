package dev.stemcall.host.console;

import java.util.List;

/**
 * One node's figures.
 *
 * @param samples of the last minutes, oldest first
 * @param handlers calls from clients, and milliseconds in scripts
 * @param properties changes published, and the bytes that they took before they were copied to each viewer
 */
record NodeReport(
        long node,
        int players,
        int areas,
        int entities,
        int queuedCalls,
        int waitingHandlers,
        long errors,
        List<Sample> samples,
        List<Cost> handlers,
        List<Cost> properties) {

    /** All but {@code players} are running totals. */
    record Sample(
            long millis,
            int players,
            long calls,
            long bytesIn,
            long bytesOut,
            long scriptMillis,
            long commits,
            long commitMicros) {}

    /** Running totals, and their rise in the last {@code windowMillis}. */
    record Cost(String name, long count, long amount, long recentCount, long recentAmount, long windowMillis) {}
}
