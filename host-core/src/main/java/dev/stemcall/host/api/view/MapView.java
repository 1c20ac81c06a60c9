package dev.stemcall.host.api.view;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Like {@link ListView}, for a dictionary, or for an object inside an {@code any}. */
public final class MapView extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final Map<@Nullable Object, @Nullable Object> map;
    private final Mapping keys;
    private final Mapping values;
    private final Runnable beforeChange;

    @SuppressWarnings("unchecked")
    public MapView(Map<?, ?> map, Mapping keys, Mapping values, Runnable beforeChange) {
        this.map = (Map<@Nullable Object, @Nullable Object>) map;
        this.keys = keys;
        this.values = values;
        this.beforeChange = beforeChange;
    }

    public Mapping keyMapping() {
        return keys;
    }

    private @Nullable Object key(@Nullable Object key) {
        return keys.toHost(keys.comparable(key));
    }

    private Map<@Nullable Object, @Nullable Object> changeable() {
        beforeChange.run();
        return map;
    }

    @Override
    public int size() {
        return map.size();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return map.containsKey(key(key));
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return values.fromHost(map.get(key(key)));
    }

    @Override
    public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
        return values.fromHost(changeable().put(key(key), values.toHost(value)));
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        return values.fromHost(changeable().remove(key(key)));
    }

    @Override
    public void clear() {
        changeable().clear();
    }

    @Override
    public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return map.size();
            }

            @Override
            public Iterator<Entry<@Nullable Object, @Nullable Object>> iterator() {
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Entry<@Nullable Object, @Nullable Object>> {
        private final Iterator<Entry<@Nullable Object, @Nullable Object>> entries =
                map.entrySet().iterator();

        @Override
        public boolean hasNext() {
            return entries.hasNext();
        }

        @Override
        public Entry<@Nullable Object, @Nullable Object> next() {
            Entry<@Nullable Object, @Nullable Object> entry = entries.next();
            return new SimpleEntry<>(keys.fromHost(entry.getKey()), values.fromHost(entry.getValue())) {
                @Override
                public @Nullable Object setValue(@Nullable Object value) {
                    put(getKey(), value);
                    return super.setValue(get(getKey()));
                }
            };
        }

        @Override
        public void remove() {
            beforeChange.run();
            entries.remove();
        }
    }
}
