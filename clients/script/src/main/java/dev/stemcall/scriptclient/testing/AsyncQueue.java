package dev.stemcall.scriptclient.testing;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** A queue whose items are taken as futures, before or after they arrive. Belongs to the script thread. */
final class AsyncQueue<T> {
    private final Queue<T> untaken = new ArrayDeque<>();
    private final Queue<CompletableFuture<T>> takers = new ArrayDeque<>();

    void put(T thing) {
        for (CompletableFuture<T> taker = takers.poll(); taker != null; taker = takers.poll()) {
            if (taker.complete(thing)) {
                return;
            }
        }
        untaken.add(thing);
    }

    /** A taker that has been failed takes nothing. */
    CompletableFuture<T> take() {
        CompletableFuture<T> taker = new CompletableFuture<>();
        if (untaken.isEmpty()) {
            takers.add(taker);
        } else {
            taker.complete(untaken.remove());
        }
        return taker;
    }

    List<T> untaken() {
        return List.copyOf(untaken);
    }
}
