package dev.stemcall.host.world;

import dev.stemcall.wire.Text;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each area name one handle, for as long as the area is open or anything holds the handle. Any thread. */
final class AreaNames {
    private static final int MAX_NAME_CHARS = 256;

    private final Map<Long, Entry> handles = new ConcurrentHashMap<>();
    private final ReferenceQueue<AreaHandle> collected = new ReferenceQueue<>();
    private final Operations world;

    private static final class Entry extends WeakReference<AreaHandle> {
        final long id;

        Entry(AreaHandle area, ReferenceQueue<AreaHandle> queue) {
            super(area, queue);
            this.id = area.id();
        }
    }

    AreaNames(Operations world) {
        this.world = world;
    }

    synchronized AreaHandle handle(String kind, String name) {
        String text = Text.sendable(name);
        if (text.length() > MAX_NAME_CHARS) {
            throw new IllegalArgumentException(
                    "an area's name of " + text.length() + " characters is over the limit of " + MAX_NAME_CHARS);
        }
        long id = AreaHandle.idOf(kind, text);
        AreaHandle area = find(id);
        if (area == null) {
            area = new AreaHandle(world, id, kind, text);
            restore(area);
        } else if (!area.kind().equals(kind) || !area.name().equals(text)) {
            throw new IllegalArgumentException("this name has the same id as " + area + "; choose another");
        }
        return area;
    }

    @Nullable
    AreaHandle find(long id) {
        Entry entry = handles.get(id);
        return entry == null ? null : entry.get();
    }

    void restore(AreaHandle area) {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            handles.remove(((Entry) gone).id, gone);
        }
        handles.put(area.id(), new Entry(area, collected));
    }

    /** The name gets a new handle from now on. */
    void retire(AreaHandle area) {
        handles.computeIfPresent(area.id(), (_, entry) -> entry.refersTo(area) ? null : entry);
    }

    Stream<AreaHandle> all() {
        return handles.values().stream().map(Entry::get).filter(Objects::nonNull);
    }
}
