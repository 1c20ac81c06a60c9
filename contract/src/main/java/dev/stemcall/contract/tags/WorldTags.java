package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Timer;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads Area, Entity, Property and Timer. It belongs to the thread that parses. */
final class WorldTags {
    private final TypeScope scope;
    private final List<Property> properties = new ArrayList<>();
    private final List<Timer> timers = new ArrayList<>();
    private final Map<String, Origin> propertyNames = new HashMap<>();
    private final Map<String, Origin> timerNames = new HashMap<>();
    private final Map<Kind, Tag> kindTags = new LinkedHashMap<>();
    private final Map<String, String> locations = new HashMap<>();
    private final IdCollisions ids = new IdCollisions();

    WorldTags(TypeScope scope) {
        this.scope = scope;
    }

    List<Kind> kinds() {
        Map<String, List<Property>> byKind = properties.stream().collect(Collectors.groupingBy(Property::kind));
        return scope.kinds().stream()
                .map(kind -> kind.with(byKind.getOrDefault(kind.name(), List.of())))
                .toList();
    }

    List<Timer> timers() {
        return List.copyOf(timers);
    }

    void readKind(Tag tag, Family family) {
        String name = scope.claim(tag, family == Family.AREA ? "kind of area" : "kind of entity");
        Kind kind = new Kind(name, family, KindReader.read(tag, family), List.of(), tag.origin());
        scope.add(kind);
        kindTags.put(kind, tag);
    }

    /** Reports the kinds whose ViewRadius or Viewpoint lacks a Location, once every property is read. */
    void checkSight() {
        boolean anyViewpoint =
                locations.containsKey(Kind.PLAYER) || scope.kinds().stream().anyMatch(Kind::viewpoint);
        kindTags.forEach((kind, tag) -> {
            if (kind.viewpoint() && !locations.containsKey(kind.name())) {
                tag.report("a Viewpoint needs a location; add `///@ Property " + kind.name()
                        + " Vector2 Position Sync Viewers Location`");
            } else if (kind.viewRadius() != 0 && locations.isEmpty()) {
                tag.report(
                        "ViewRadius has no effect, because nothing has a location; add Location to a Vector2 or Vector3 property of Player or an entity");
            } else if (kind.viewRadius() != 0 && !anyViewpoint) {
                tag.report(
                        "ViewRadius would hide every located object, because players have no position to see from; add Viewpoint to a located kind of entity, or give Player a Location");
            }
        });
    }

    void readProperty(Tag tag, Map<RecordType, Map<String, JsonNode>> defaults) {
        Kind kind = scope.kind(tag);
        Type type = scope.type(tag);
        String name = tag.name("the property's name after its type");
        PropertyReader reader = new PropertyReader(tag);
        reader.readOptions();
        if (Names.reservedForProperty(name)) {
            throw new BadTag(name + " is a built-in member of players, areas or entities; rename the property");
        }
        String fullName = kind.name() + "." + name;
        Origin first = propertyNames.putIfAbsent(fullName, tag.origin());
        if (first != null) {
            throw new BadTag(fullName + " is already declared at " + first + "; rename or remove one of them");
        }
        if (tag.has("Location")) {
            String located = locations.putIfAbsent(kind.name(), name + " at " + tag.origin());
            if (located != null) {
                throw new BadTag(
                        kind.name() + " already has the Location " + located + "; remove Location from one of them");
            }
        }
        if (scope.sound(tag, List.of(type))) {
            Property property = reader.property(kind, name, type, defaults);
            PropertyRules.check(tag, kind, property);
            ids.claim(property.id(), fullName, tag.origin());
            properties.add(property);
        }
    }

    void readTimer(Tag tag) {
        String name = tag.name("the timer's name");
        long periodMillis = tag.millis("the period");
        String on = tag.accept("On") ? scope.kind(tag).name() : null;
        if (on == null && !tag.atEnd()) {
            throw tag.expected("`On Kind` or the end of the tag");
        }
        tag.expectEnd();
        Origin first = timerNames.putIfAbsent(name, tag.origin());
        if (first != null) {
            throw new BadTag("the timer " + name + " is already declared at " + first + "; rename one of them");
        }
        timers.add(new Timer(name, periodMillis, on, tag.origin()));
    }
}
