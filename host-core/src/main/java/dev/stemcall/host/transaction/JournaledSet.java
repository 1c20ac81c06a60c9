package dev.stemcall.host.transaction;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set in order of insertion, whose changes are undone with their step. Belongs to the node's thread. */
public final class JournaledSet<T> {
    private final Journal journal;
    private @Nullable LinkedTable<T, Void> table;
    private @Nullable List<T> snapshot;

    public JournaledSet(Journal journal) {
        this.journal = journal;
    }

    public int size() {
        return table == null ? 0 : table.size();
    }

    public boolean contains(T element) {
        return table != null && table.find(element) != null;
    }

    public boolean add(T element) {
        if (contains(element)) {
            return false;
        }
        table = table == null ? new LinkedTable<>() : table;
        toggled(table, table.append(element, null));
        return true;
    }

    public boolean remove(T element) {
        LinkedTable.Link<T, Void> link = table == null ? null : table.find(element);
        if (table == null || link == null) {
            return false;
        }
        table.toggle(link);
        toggled(table, link);
        return true;
    }

    private void toggled(LinkedTable<T, Void> in, LinkedTable.Link<T, Void> link) {
        snapshot = null;
        journal.onRollback(() -> {
            in.toggle(link);
            snapshot = null;
        });
    }

    /** {@link #toList}, as a list of a supertype. */
    @SuppressWarnings("unchecked") // The list is immutable.
    public <S> List<S> toListOf() {
        return (List<S>) toList();
    }

    /** Immutable, and the same list until the set changes. */
    public List<T> toList() {
        if (snapshot == null) {
            List<T> elements = new ArrayList<>(size());
            if (table != null) {
                table.forEach(link -> elements.add(link.key));
            }
            snapshot = List.copyOf(elements);
        }
        return snapshot;
    }
}
