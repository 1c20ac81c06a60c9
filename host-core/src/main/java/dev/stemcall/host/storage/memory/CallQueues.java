package dev.stemcall.host.storage.memory;

import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The durable calls and once keys of a {@link MemoryDatabase}, under its lock. */
final class CallQueues {
    private record OnceKey(String account, String key) {}

    private final NavigableMap<String, NavigableMap<Long, SavedState.Call>> queues = Names.newMap();
    private final Map<Long, String> accountsById = new HashMap<>();
    private final Map<OnceKey, Long> usedAtMillis = new HashMap<>();
    private long lastId;

    void add(String account, Write.EnqueueCall call, long nowMillis) {
        if (call.onceKey() != null) {
            OnceKey key = new OnceKey(account, call.onceKey());
            if (usedAtMillis.getOrDefault(key, Long.MIN_VALUE) >= nowMillis - SavedState.ONCE_KEY_LIFETIME.toMillis()) {
                return;
            }
            usedAtMillis.put(key, nowMillis);
        }
        put(account, new SavedState.Call(++lastId, call.payload()));
    }

    private void put(String account, SavedState.Call call) {
        queues.computeIfAbsent(account, _ -> new TreeMap<>()).put(call.id(), call);
        accountsById.put(call.id(), account);
    }

    void remove(long id) {
        String account = accountsById.remove(id);
        if (account != null) {
            queues.computeIfPresent(account, (_, queue) -> {
                queue.remove(id);
                return queue.isEmpty() ? null : queue;
            });
        }
    }

    /** Gives one account's calls and once keys to another. */
    void move(String from, String to) {
        of(from).forEach(call -> put(to, call));
        queues.remove(from);
        Map.copyOf(usedAtMillis).forEach((used, millis) -> {
            if (used.account().equals(from)) {
                usedAtMillis.putIfAbsent(new OnceKey(to, used.key()), millis);
            }
        });
    }

    Collection<SavedState.Call> of(String account) {
        return queues.getOrDefault(account, Collections.emptyNavigableMap()).values();
    }

    List<String> accounts(String after, int limit) {
        return Names.keys(queues, "", after, limit);
    }
}
