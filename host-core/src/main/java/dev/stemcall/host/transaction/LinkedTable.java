package dev.stemcall.host.transaction;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A hash table in order of insertion, in which a removed entry can return to its place. That works if removals and
 * insertions are taken back in reverse order. One thread at a time.
 */
public final class LinkedTable<K, V> implements Iterable<LinkedTable.Link<K, V>> {
    /** One entry. It remembers its neighbours while it is out of the table. */
    public static final class Link<K, V> {
        public final K key;
        public @Nullable V value;
        private @Nullable Link<K, V> previous;
        private @Nullable Link<K, V> next;
        private boolean linked;

        private Link(K key, @Nullable V value) {
            this.key = key;
            this.value = value;
        }
    }

    private final Map<K, Link<K, V>> links = new HashMap<>();
    private @Nullable Link<K, V> first;
    private @Nullable Link<K, V> last;

    public int size() {
        return links.size();
    }

    public @Nullable Link<K, V> find(@Nullable Object key) {
        return links.get(key);
    }

    /** The key must be new. */
    public Link<K, V> append(K key, @Nullable V value) {
        Link<K, V> link = new Link<>(key, value);
        link.previous = last;
        toggle(link);
        return link;
    }

    /** Takes an entry out, or puts it back. */
    public void toggle(Link<K, V> link) {
        link.linked = !link.linked;
        Link<K, V> afterPrevious = link.linked ? link : link.next;
        Link<K, V> beforeNext = link.linked ? link : link.previous;
        if (link.previous == null) {
            first = afterPrevious;
        } else {
            link.previous.next = afterPrevious;
        }
        if (link.next == null) {
            last = beforeNext;
        } else {
            link.next.previous = beforeNext;
        }
        var _ = link.linked ? links.put(link.key, link) : links.remove(link.key);
    }

    /** Skips entries that are removed on the way. */
    @Override
    public Iterator<Link<K, V>> iterator() {
        return new Iterator<>() {
            private @Nullable Link<K, V> coming = first;

            @Override
            public boolean hasNext() {
                while (coming != null && !coming.linked) {
                    coming = coming.next;
                }
                return coming != null;
            }

            @Override
            public Link<K, V> next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Link<K, V> link = Objects.requireNonNull(coming);
                coming = link.next;
                return link;
            }
        };
    }
}
