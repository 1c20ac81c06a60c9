package dev.stemcall.host.storage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts each operation after the earlier ones that touch its keys have released them. Any thread, under this object's
 * lock; an operation starts inside it, and must only hand work on.
 */
final class KeyLocks {
    private final TreeMap<String, Turn> lastByKey = new TreeMap<>();
    private final Map<String, Turn> lastByPrefix = new HashMap<>();
    private final Queue<Turn> ready = new ArrayDeque<>();
    private boolean starting;

    /** One operation's place in line. */
    final class Turn {
        private final Map<String, Turn> table;
        private final List<String> names;
        private final Consumer<Turn> start;
        private final List<Turn> followers = new ArrayList<>(0);
        private int ahead;

        private Turn(Map<String, Turn> table, List<String> names, Consumer<Turn> start) {
            this.table = table;
            this.names = names;
            this.start = start;
        }

        private void follow(@Nullable Turn earlier) {
            if (earlier != null) {
                earlier.followers.add(this);
                ahead++;
            }
        }

        /** Releases the keys. Call it once. */
        void end() {
            synchronized (KeyLocks.this) {
                names.forEach(name -> table.remove(name, this));
                for (Turn follower : followers) {
                    if (--follower.ahead == 0) {
                        ready.add(follower);
                    }
                }
                startReady();
            }
        }
    }

    /** The keys must differ from each other. */
    synchronized void onKeys(List<String> keys, Consumer<Turn> start) {
        Turn turn = new Turn(lastByKey, keys, start);
        lastByPrefix.forEach((prefix, listing) -> {
            if (keys.stream().anyMatch(key -> key.startsWith(prefix))) {
                turn.follow(listing);
            }
        });
        enter(turn);
    }

    synchronized void onPrefix(String prefix, Consumer<Turn> start) {
        Turn turn = new Turn(lastByPrefix, List.of(prefix), start);
        lastByKey.tailMap(prefix).entrySet().stream()
                .takeWhile(last -> last.getKey().startsWith(prefix))
                .forEach(last -> turn.follow(last.getValue()));
        enter(turn);
    }

    private void enter(Turn turn) {
        turn.names.forEach(name -> turn.follow(turn.table.put(name, turn)));
        if (turn.ahead == 0) {
            ready.add(turn);
            startReady();
        }
    }

    /** A loop and not recursion, since a line of turns that each end as they start can be long. */
    private void startReady() {
        if (starting) {
            return;
        }
        starting = true;
        try {
            for (Turn turn = ready.poll(); turn != null; turn = ready.poll()) {
                turn.start.accept(turn);
            }
        } finally {
            starting = false;
        }
    }
}
