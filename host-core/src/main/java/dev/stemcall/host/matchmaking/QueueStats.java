package dev.stemcall.host.matchmaking;

/**
 * What waits in one queue, as its coordinating node sees it.
 *
 * @param longestWaitMillis how long the oldest ticket has waited
 */
public record QueueStats(String name, int tickets, int players, long longestWaitMillis) {}
