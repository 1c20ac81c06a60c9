package dev.stemcall.host.state;

import dev.stemcall.host.transaction.LinkedTable;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.Text;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dictionary property, in order of insertion. Each change is checked and copied in, or throws and changes nothing. */
final class LiveMap extends AbstractMap<Object, @Nullable Object> {
    private static final Object NO_SUCH_KEY = new Object();

    final ViewOwner owner;
    private final LinkedTable<Object, Object> table = new LinkedTable<>();

    LiveMap(ViewOwner owner, Map<?, ?> canonical) {
        this.owner = owner;
        canonical.forEach(table::append);
    }

    private DictionaryType type() {
        return (DictionaryType) owner.type();
    }

    /** Lets an Integer find a Long, and a GString a String. Looking a text up must not intern it. */
    private LinkedTable.@Nullable Link<Object, Object> find(@Nullable Object key) {
        owner.reading();
        Object canonical;
        try {
            canonical = key instanceof CharSequence ? Text.wellFormed(key.toString()) : owner.check(type().key(), key);
        } catch (BadValue notAKey) {
            canonical = NO_SUCH_KEY;
        }
        return table.find(canonical);
    }

    @Override
    public int size() {
        owner.reading();
        return table.size();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return find(key) != null;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        var link = find(key);
        return link == null ? null : link.value;
    }

    @Override
    public @Nullable Object put(Object key, @Nullable Object value) {
        Object newKey = Objects.requireNonNull(owner.check(type().key(), key));
        Object newValue = owner.check(type().value(), value);
        int bytes = sizeOf(newKey, newValue);
        var link = table.find(newKey);
        Object old = link == null ? null : link.value;
        owner.edit(
                new Patch.Put(newKey, newValue, bytes + Patch.OVERHEAD_BYTES),
                (long) bytes - (link == null ? 0 : sizeOf(newKey, old)),
                new Runnable() {
                    private LinkedTable.@Nullable Link<Object, Object> appended;
                    private @Nullable Object outside = newValue;

                    @Override
                    public void run() {
                        if (link != null) {
                            Object leaving = link.value;
                            link.value = outside;
                            outside = leaving;
                        } else if (appended == null) {
                            appended = table.append(newKey, newValue);
                        } else {
                            table.toggle(appended);
                        }
                    }
                });
        return old;
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        var link = find(key);
        if (link == null) {
            return null;
        }
        owner.edit(
                new Patch.Delete(link.key, owner.sizeOf(type().key(), link.key) + Patch.OVERHEAD_BYTES),
                -sizeOf(link.key, link.value),
                () -> table.toggle(link));
        return link.value;
    }

    private int sizeOf(Object key, @Nullable Object value) {
        return owner.sizeOf(type().key(), key) + owner.sizeOf(type().value(), value);
    }

    @Override
    public Set<Entry<Object, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return LiveMap.this.size();
            }

            @Override
            public Iterator<Entry<Object, @Nullable Object>> iterator() {
                owner.reading();
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Entry<Object, @Nullable Object>> {
        private final Iterator<LinkedTable.Link<Object, Object>> links = table.iterator();
        private Object lastKey = NO_SUCH_KEY;

        @Override
        public boolean hasNext() {
            return links.hasNext();
        }

        @Override
        public Entry<Object, @Nullable Object> next() {
            var link = links.next();
            lastKey = link.key;
            return new SimpleEntry<>(link.key, link.value) {
                @Override
                public @Nullable Object setValue(@Nullable Object value) {
                    put(getKey(), value);
                    return super.setValue(link.value);
                }
            };
        }

        @Override
        public void remove() {
            LiveMap.this.remove(lastKey);
        }
    }
}
