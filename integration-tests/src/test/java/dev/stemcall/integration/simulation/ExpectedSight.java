package dev.stemcall.integration.simulation;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.wire.RecordValue;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The whole world as its homes have it, and what the manual says that each client then sees. */
final class ExpectedSight {
    private static final double HYSTERESIS = 1.1;

    private enum Sight {
        MUST_NOT,
        MAY,
        MUST
    }

    private final SyncTags tags;
    private final Map<Long, ObjectState> objects = new LinkedHashMap<>();
    private final Map<Long, Map<String, Object>> values = new HashMap<>();

    private final Map<Long, List<Long>> spectators = new HashMap<>();

    ExpectedSight(SyncTags tags) {
        this.tags = tags;
    }

    void add(Invocation call, GameObject object) {
        if (objects.put(object.id(), ObjectState.of(call, object, tags)) != null) {
            throw new AssertionError(object + " is at home on two nodes");
        }
        values.put(object.id(), ObjectState.values(call, object));
        if (object instanceof Area area) {
            spectators.put(area.id(), ObjectState.spectators(area));
        }
    }

    /** Null if the client sees what it should. */
    @Nullable
    String difference(ClientWorld client) {
        for (ClientWorld.Seen seen : client.objects.values()) {
            if (!objects.containsKey(seen.id)) {
                return client + " sees " + seen + ", which doesn't exist";
            }
        }
        return objects.values().stream()
                .map(object -> difference(client, object))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable String difference(ClientWorld client, ObjectState object) {
        ClientWorld.Seen seen = client.objects.get(object.id());
        boolean wanted = seen != null;
        if (object.kind().equals("Player")) {
            wanted = object.id() == client.player
                    || client.objects.values().stream().anyMatch(area -> area.members.contains(object.id()));
        } else if (sight(client.player, object, objects.getOrDefault(object.area(), object)) != Sight.MAY) {
            wanted = sight(client.player, object, objects.getOrDefault(object.area(), object)) == Sight.MUST;
        }
        if (wanted != (seen != null)) {
            return client + (wanted ? " doesn't see " : " sees ") + object;
        } else if (seen == null) {
            return null;
        } else if (seen.family == Family.ENTITY && (seen.area != object.area() || seen.owner != object.owner())) {
            return client + " has the area " + seen.area + " and the owner " + seen.owner + " for " + object;
        }
        String members = seen.family == Family.AREA ? memberDifference(client, seen, object) : null;
        return members != null ? members : valueDifference(client, seen, object);
    }

    private @Nullable String memberDifference(ClientWorld client, ClientWorld.Seen seen, ObjectState area) {
        boolean right = area.members().containsAll(seen.members)
                && area.members().stream().allMatch(id -> {
                    Sight sight = objects.containsKey(id) ? sight(client.player, objects.get(id), area) : null;
                    return sight == Sight.MAY || sight == (seen.members.contains(id) ? Sight.MUST : Sight.MUST_NOT);
                });
        return right ? null : client + " has the members " + seen.members + " for " + area;
    }

    private @Nullable String valueDifference(ClientWorld client, ClientWorld.Seen seen, ObjectState object) {
        for (Map.Entry<String, Object> value : seen.values.entrySet()) {
            String name = value.getKey();
            Object shown = ObjectState.comparable(value.getValue());
            boolean right = switch (name) {
                case "Extra" -> true;
                case "Position" -> isRounded((RecordValue) shown, object);
                default ->
                    (SyncTags.OWNER_ONLY.contains(name) && object.owner() != client.player)
                            ? shown.equals("") || shown.equals(List.of())
                            : shown.equals(values.get(object.id()).get(name));
            };
            if (!right) {
                return ClientWorld.brief(
                        client + " has " + name + " = " + shown + " for " + object + " " + values.get(object.id()));
            }
        }
        return null;
    }

    private boolean isRounded(RecordValue shown, ObjectState object) {
        return IntStream.range(0, 2)
                .allMatch(i ->
                        (Float) shown.values()[i] == Math.round(object.lane(i) / tags.precision()) * tags.precision());
    }

    private Sight sight(long player, ObjectState object, ObjectState area) {
        boolean allowed = object.kind().equals("Player")
                ? !spectators.get(area.id()).contains(object.id())
                        && (object.id() == player || !area.kind().equals("Vault"))
                : object.allows(player);
        if (!allowed) {
            return Sight.MUST_NOT;
        } else if (object.owner() == player
                || object.position() == null
                || !area.kind().equals("Field")) {
            return Sight.MUST;
        }
        OptionalDouble distance = objects.values().stream()
                .filter(eye -> eye.owner() == player && eye.position() != null)
                .filter(eye -> eye.id() == player || (eye.kind().equals("Avatar") && eye.area() == area.id()))
                .mapToDouble(object::distanceTo)
                .min();
        if (distance.isEmpty()) {
            // It may still look from where its last viewpoint was.
            return object.lane(0) == ObjectState.FAR_AWAY ? Sight.MUST_NOT : Sight.MAY;
        }
        return distance.getAsDouble() <= tags.viewRadius()
                ? Sight.MUST
                : distance.getAsDouble() <= tags.viewRadius() * HYSTERESIS ? Sight.MAY : Sight.MUST_NOT;
    }
}
