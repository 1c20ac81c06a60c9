package dev.stemcall.host.console;

import dev.stemcall.host.api.Entity;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Failure;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One search of a node's objects. It looks at a slice in each turn, so that players don't wait for it. Belongs to the node's thread. */
final class ObjectSearch {
    private static final int SLICE = 2000;
    private static final int SEARCHED_CHARS = 256;

    private final Query.Search query;

    private final Iterator<? extends WorldObject> candidates;
    private final ScriptThread thread;
    private final Consumer<ObjectPage> done;
    private final long wantedId;
    private final TreeMap<Long, WorldObject> first = new TreeMap<>();
    private long lastId = Long.MAX_VALUE;
    private int total;

    ObjectSearch(Query.Search query, Directory directory, ScriptThread thread, Consumer<ObjectPage> done) {
        this.query = query;
        this.thread = thread;
        this.done = done;
        this.wantedId = query.text().matches("#?\\d{1,18}")
                ? Long.parseLong(query.text().replace("#", ""))
                : 0;
        this.candidates = switch (query.family()) {
            case "player" -> directory.players().toList().iterator();
            case "area" -> directory.areas().iterator();
            case "entity" ->
                new Entities(directory.areas().stream()
                        .filter(area -> query.area() == 0 || area.id() == query.area())
                        .toList());
            default -> throw Failure.malformed("a family is player, area or entity");
        };
    }

    void run() {
        for (int i = 0; i < SLICE && candidates.hasNext(); i++) {
            WorldObject object = candidates.next();
            if (isHere(object) && isInArea(object) && hasText(object)) {
                total++;
                keepIfEarly(object);
            }
        }
        if (candidates.hasNext()) {
            thread.nextTurn(this::run);
        } else {
            done.accept(new ObjectPage(
                    first.values().stream()
                            .filter(ObjectSearch::isHere)
                            .map(ObjectRow::brief)
                            .toList(),
                    total));
        }
    }

    static boolean isHere(WorldObject object) {
        return object.isLocal() && object.exists();
    }

    private void keepIfEarly(WorldObject object) {
        if (object.id() > query.after() && object.id() < lastId) {
            first.put(object.id(), object);
            if (first.size() > ObjectPage.SIZE + 1) {
                lastId = first.pollLastEntry().getKey();
            }
        }
    }

    private boolean isInArea(WorldObject object) {
        return query.area() == 0 || ObjectRow.areasOf(object).stream().anyMatch(area -> area.id() == query.area());
    }

    private boolean hasText(WorldObject object) {
        if (query.text().isEmpty()
                || object.id() == wantedId
                || contains(ObjectRow.nameOf(object))
                || (!(object instanceof PlayerState) && contains(object.kind()))) {
            return true;
        }
        Properties values = object.properties();
        List<Slot> slots = values.layout().slots();
        for (int i = 0; i < slots.size(); i++) {
            if (values.peek(slots.get(i)) instanceof String text && contains(text)) {
                return true;
            }
        }
        return false;
    }

    /** Only the start of a long text is searched, which bounds the time of a slice. */
    private boolean contains(String text) {
        String part = query.text();
        for (int at = Math.min(text.length() - part.length(), SEARCHED_CHARS); at >= 0; at--) {
            if (text.regionMatches(true, at, part, 0, part.length())) {
                return true;
            }
        }
        return false;
    }

    /** The entities of some areas. An area's are listed when their turn comes. */
    private static final class Entities implements Iterator<WorldObject> {
        private final Iterator<AreaHandle> areas;
        private Iterator<Entity> entities = Collections.emptyIterator();

        Entities(List<AreaHandle> areas) {
            this.areas = areas.iterator();
        }

        @Override
        public boolean hasNext() {
            while (!entities.hasNext() && areas.hasNext()) {
                AreaHandle area = areas.next();
                if (isHere(area)) {
                    entities = area.entities().iterator();
                }
            }
            return entities.hasNext();
        }

        @Override
        public WorldObject next() {
            return (WorldObject) entities.next();
        }
    }
}
