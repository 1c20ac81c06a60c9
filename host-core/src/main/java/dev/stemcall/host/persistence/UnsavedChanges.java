package dev.stemcall.host.persistence;

import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.storage.Write;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The objects with changes that are not in a commit yet: those for the next one, and lazy ones. Belongs to the node's thread. */
final class UnsavedChanges implements CommitQueue.Source {
    /** Leaves a second of the promised five for the commit. */
    private static final long LAZY_MILLIS = 4000;

    private final CommitQueue queue;
    private final TimerQueue time;
    private final List<SavedObject> due = new ArrayList<>();
    private final Set<SavedObject> lazy = new LinkedHashSet<>();
    private boolean timerSet;

    UnsavedChanges(CommitQueue queue, TimerQueue time) {
        this.queue = queue;
        this.time = time;
        queue.collectFrom(this);
    }

    /** Anyone who reads its saved values waits for the next commit. */
    void saveNow(SavedObject object) {
        object.ticket = queue.open();
        list(object);
    }

    private void list(SavedObject object) {
        if (!object.due) {
            object.due = true;
            due.add(object);
        }
    }

    void saveSoon(SavedObject object) {
        if (!object.due && lazy.add(object) && !timerSet) {
            timerSet = true;
            time.after(LAZY_MILLIS, () -> {
                timerSet = false;
                hurry();
            });
        }
    }

    /** Puts the lazy changes into the next commit. */
    void hurry() {
        if (!lazy.isEmpty()) {
            queue.open();
            lazy.forEach(this::list);
            lazy.clear();
        }
    }

    /** Encodes all changes now, as the declarations are about to change. */
    void encodeAll() {
        hurry();
        queue.append(this);
    }

    /** Encodes the object's changes now, as it is about to leave. */
    void encode(SavedObject object) {
        lazy.remove(object);
        queue.append(object);
    }

    @Override
    public void collect(List<Write> into) {
        for (SavedObject object : due) {
            object.due = false;
            object.collect(into);
        }
        due.clear();
    }
}
