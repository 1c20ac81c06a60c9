package dev.stemcall.host.state;

import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.Type;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An array property. Each change is checked and copied in, or throws and changes nothing. */
final class LiveList extends AbstractList<@Nullable Object> implements RandomAccess {
    final ViewOwner owner;
    private final List<@Nullable Object> elements = new ArrayList<>();

    LiveList(ViewOwner owner, Object canonical) {
        this.owner = owner;
        if (canonical instanceof byte[] bytes) {
            for (byte b : bytes) {
                elements.add(b & 0xff);
            }
        } else {
            elements.addAll((List<?>) canonical);
        }
    }

    @Override
    public int size() {
        owner.reading();
        return elements.size();
    }

    @Override
    public @Nullable Object get(int index) {
        owner.reading();
        return elements.get(index);
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object value) {
        Object old = elements.get(index);
        splice(index, 1, Collections.singleton(value));
        return old;
    }

    @Override
    public void add(int index, @Nullable Object value) {
        splice(index, 0, Collections.singleton(value));
    }

    @Override
    public boolean addAll(Collection<?> values) {
        return addAll(size(), values);
    }

    @Override
    public boolean addAll(int index, Collection<?> values) {
        splice(index, 0, values);
        return !values.isEmpty();
    }

    @Override
    public @Nullable Object remove(int index) {
        Object removed = elements.get(index);
        splice(index, 1, List.of());
        return removed;
    }

    @Override
    protected void removeRange(int from, int to) {
        splice(from, to - from, List.of());
    }

    void splice(int index, int count, Collection<?> values) {
        Type element = ((ArrayType) owner.type()).element();
        List<@Nullable Object> added = new ArrayList<>(values.size());
        values.forEach(value -> added.add(owner.check(element, value)));
        List<@Nullable Object> removed = new ArrayList<>(elements.subList(index, index + count));
        if (added.isEmpty() && removed.isEmpty()) {
            return;
        }
        int addedBytes = sizeOf(element, added);
        owner.edit(
                new Patch.Splice(index, count, added, addedBytes + Patch.OVERHEAD_BYTES),
                (long) addedBytes - sizeOf(element, removed),
                new Exchange(index, removed, added));
    }

    private int sizeOf(Type element, List<@Nullable Object> values) {
        int bytes = 0;
        for (Object value : values) {
            bytes += owner.sizeOf(element, value);
        }
        return bytes;
    }

    private final class Exchange implements Runnable {
        private final int index;
        private List<@Nullable Object> inside;
        private List<@Nullable Object> outside;

        Exchange(int index, List<@Nullable Object> inside, List<@Nullable Object> outside) {
            this.index = index;
            this.inside = inside;
            this.outside = outside;
        }

        @Override
        public void run() {
            List<@Nullable Object> entering = outside;
            if (inside.size() == 1 && entering.size() == 1) {
                elements.set(index, entering.getFirst());
            } else {
                elements.subList(index, index + inside.size()).clear();
                elements.addAll(index, entering);
                modCount++;
            }
            outside = inside;
            inside = entering;
        }
    }
}
