package dev.stemcall.host.api.view;

import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A view of an array. {@code beforeChange} throws if it is read-only. */
public final class ListView extends AbstractList<@Nullable Object> implements RandomAccess {
    private final List<@Nullable Object> list;
    private final Mapping element;
    private final Runnable beforeChange;

    @SuppressWarnings("unchecked")
    public ListView(List<?> list, Mapping element, Runnable beforeChange) {
        this.list = (List<@Nullable Object>) list;
        this.element = element;
        this.beforeChange = beforeChange;
    }

    private List<@Nullable Object> changeable() {
        beforeChange.run();
        return list;
    }

    @Override
    public int size() {
        return list.size();
    }

    @Override
    public @Nullable Object get(int index) {
        return element.fromHost(list.get(index));
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object value) {
        return element.fromHost(changeable().set(index, element.toHost(value)));
    }

    @Override
    public void add(int index, @Nullable Object value) {
        changeable().add(index, element.toHost(value));
        modCount++;
    }

    @Override
    public boolean addAll(Collection<?> values) {
        return addAll(size(), values);
    }

    @Override
    public boolean addAll(int index, Collection<?> values) {
        modCount++;
        return changeable().addAll(index, values.stream().map(element::toHost).toList());
    }

    @Override
    public @Nullable Object remove(int index) {
        modCount++;
        return element.fromHost(changeable().remove(index));
    }

    @Override
    public boolean remove(@Nullable Object value) {
        return super.remove(element.comparable(value));
    }

    @Override
    public void clear() {
        changeable().clear();
        modCount++;
    }

    @Override
    public boolean contains(@Nullable Object value) {
        return indexOf(value) >= 0;
    }

    @Override
    public int indexOf(@Nullable Object value) {
        return super.indexOf(element.comparable(value));
    }
}
