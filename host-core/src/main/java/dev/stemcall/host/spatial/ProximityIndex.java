package dev.stemcall.host.spatial;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the objects near a point. Positions are read only for objects that were touched, and only when somebody asks. */
public final class ProximityIndex<T> {
    private static final class Entry<T> extends Point {
        final T object;

        /** Breaks ties, so that results don't depend on hashes. */
        final long order;

        @Nullable
        Cell<Entry<T>, Void> cell;

        Entry(T object, long order) {
            this.object = object;
            this.order = order;
        }
    }

    private final Function<T, @Nullable Object> location;
    private final Map<T, Entry<T>> entries = new HashMap<>();
    private Set<T> touched = new LinkedHashSet<>();
    private Grid<Entry<T>, Void> grid;
    private double cellSize;
    private boolean flat = true;
    private long lastOrder;

    /** {@code location} gives an object's Vector2 or Vector3, or null if it is not to be found. */
    public ProximityIndex(double usualRadius, Function<T, @Nullable Object> location) {
        this.location = location;
        this.cellSize = usualRadius > 0 ? usualRadius : 1;
        this.grid = new Grid<>(cellSize, flat);
    }

    public void touch(T object) {
        touched.add(object);
        if (touched.size() > 2 * entries.size() + 1024 && touched.size() % 1024 == 0) {
            // Objects that come and go between two questions must not pile up.
            touched.removeIf(each -> !entries.containsKey(each) && location.apply(each) == null);
        }
    }

    /** Reads the positions of the objects that were touched, and gives those objects. */
    public List<T> update() {
        if (touched.isEmpty()) {
            return List.of();
        }
        List<T> objects = List.copyOf(touched);
        touched = new LinkedHashSet<>();
        objects.forEach(this::update);
        return objects;
    }

    private void update(T object) {
        Object position = location.apply(object);
        Entry<T> entry = position == null
                ? entries.remove(object)
                : entries.computeIfAbsent(object, _ -> new Entry<>(object, ++lastOrder));
        if (entry != null && position != null) {
            entry.moveTo(position);
            entry.cell = grid.place(entry, entry.cell);
            if (flat && entry.z != 0) {
                flat = false;
                rebuild();
            }
        } else if (entry != null && entry.cell != null) {
            grid.remove(entry, entry.cell);
        }
    }

    private void rebuild() {
        grid = new Grid<>(cellSize, flat);
        entries.values().forEach(entry -> entry.cell = grid.place(entry, null));
    }

    /** Nearest first. */
    public List<T> near(double x, double y, double z, double radius) {
        if (radius > 0 && radius < cellSize / 4) {
            // Cells only shrink: a large radius in small cells costs no more than looking at everything.
            cellSize = radius;
            rebuild();
        }
        List<Entry<T>> found = new ArrayList<>();
        grid.forEachAround(x, y, z, radius, false, cell -> {
            for (Entry<T> entry : cell.points) {
                if (entry.distanceSquared(x, y, z) <= radius * radius) {
                    found.add(entry);
                }
            }
        });
        found.sort(Comparator.<Entry<T>>comparingDouble(entry -> entry.distanceSquared(x, y, z))
                .thenComparingLong(entry -> entry.order));
        return found.stream().map(entry -> entry.object).toList();
    }
}
