package dev.stemcall.groovy.api;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A script's own list. It shares its elements with others until its first change. */
final class CopyOnWriteList extends AbstractList<@Nullable Object> implements RandomAccess, Cloneable {
    private final Object[] shared;
    private @Nullable List<@Nullable Object> own;

    CopyOnWriteList(Object[] shared) {
        this.shared = shared;
    }

    private List<@Nullable Object> own() {
        if (own == null) {
            own = new ArrayList<>(Arrays.asList(shared));
        }
        return own;
    }

    @Override
    public int size() {
        return own == null ? shared.length : own.size();
    }

    @Override
    public @Nullable Object get(int index) {
        return own == null ? shared[index] : own.get(index);
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object element) {
        return own().set(index, element);
    }

    @Override
    public void add(int index, @Nullable Object element) {
        own().add(index, element);
        modCount++;
    }

    @Override
    public @Nullable Object remove(int index) {
        modCount++;
        return own().remove(index);
    }

    @Override
    public boolean removeIf(Predicate<? super @Nullable Object> condition) {
        modCount++;
        return own().removeIf(condition);
    }

    @Override
    protected void removeRange(int from, int to) {
        own().subList(from, to).clear();
        modCount++;
    }

    @Override
    public List<@Nullable Object> clone() {
        return new ArrayList<>(this);
    }
}
