package dev.stemcall.contract.model;

import java.util.List;
import java.util.Optional;

/** A kind of area or entity, or the one kind of player, with its properties in declared order. */
public record Kind(String name, Family family, KindOptions options, List<Property> properties, Origin origin) {
    /** The built-in kind of every player. */
    public static final String PLAYER = "Player";

    /** The built-in, Visible kind of area. */
    public static final String AREA = "Area";

    /** A kind with no options and no properties. */
    public static Kind blank(String name, Family family) {
        return new Kind(name, family, KindOptions.NONE, List.of(), Origin.NONE);
    }

    /** The same kind with these properties instead. */
    public Kind with(List<Property> others) {
        return new Kind(name, family, options, List.copyOf(others), origin);
    }

    /** Whether the members of such an area see each other. */
    public boolean visible() {
        return options.visible();
    }

    /** Whether a player is in at most one such area, and lives on that area's node. */
    public boolean primary() {
        return options.primary();
    }

    /** The most players in such an area, or 0 for no limit. */
    public int capacity() {
        return options.capacity();
    }

    /** How far a member sees located objects, or 0 for no limit. */
    public double viewRadius() {
        return options.viewRadius();
    }

    /** The least time between two updates of such an area, or 0. */
    public long syncEveryMillis() {
        return options.syncEveryMillis();
    }

    /** How long such an area stays open with no members, or 0 if the kind sets no time. */
    public long closeWhenEmptyMillis() {
        return options.closeWhenEmptyMillis();
    }

    /** How long a member stays after its client is gone, or 0. */
    public long rejoinMillis() {
        return options.rejoinMillis();
    }

    /** Whether such an entity's owner looks from where it is. */
    public boolean viewpoint() {
        return options.viewpoint();
    }

    /** Whether such an entity is saved with its area. */
    public boolean persist() {
        return options.persist();
    }

    /** Whether such an entity stays when its owner leaves. A Persist one always does. */
    public boolean outlivesOwner() {
        return options.outlivesOwner() || options.persist();
    }

    /** The property that says where such an object is. */
    public Optional<Property> location() {
        return properties.stream().filter(Property::location).findFirst();
    }

    public Optional<Property> property(String name) {
        return properties.stream()
                .filter(property -> property.name().equals(name))
                .findFirst();
    }
}
