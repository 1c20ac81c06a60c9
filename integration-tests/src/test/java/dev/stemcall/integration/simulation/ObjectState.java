package dev.stemcall.integration.simulation;

import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.RecordValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An object of {@link SyncTags}, as a handler at its home reads it.
 *
 * @param owner a player owns itself
 * @param members of the area that it is, or that it is in
 */
record ObjectState(
        long id,
        String kind,
        long area,
        long owner,
        List<Long> members,
        @Nullable List<Long> visibleTo,
        @Nullable RecordValue position) {
    /** Nobody ever looks from near here. */
    static final float FAR_AWAY = 5000;

    static ObjectState of(Invocation call, GameObject object, SyncTags tags) {
        RecordValue position = tags.isLocated(object.kind()) ? call.get(object, "Position", RecordValue.class) : null;
        return switch (object) {
            case Entity entity ->
                new ObjectState(
                        entity.id(),
                        entity.kind(),
                        entity.area().id(),
                        entity.owner() == null ? 0 : entity.owner().id(),
                        members(entity.area()),
                        entity.visibleTo() == null ? null : ids(entity.visibleTo()),
                        position);
            case Area area -> new ObjectState(area.id(), area.kind(), 0, 0, members(area), null, null);
            default -> new ObjectState(object.id(), object.kind(), 0, object.id(), List.of(), null, position);
        };
    }

    /** Everything that is at home on the handler's node. */
    static List<GameObject> local(Invocation call) {
        List<GameObject> objects = new ArrayList<>(call.host().players());
        for (Area area : call.host().areas()) {
            objects.add(area);
            objects.addAll(area.entities());
        }
        return objects;
    }

    /** A copy of all its values. */
    static Map<String, Object> values(Invocation call, GameObject object) {
        Map<String, Object> values = new TreeMap<>();
        Stream.of(SyncTags.PUBLIC, List.of("Hidden"), object instanceof Area ? List.<String>of() : SyncTags.OWNER_ONLY)
                .flatMap(List::stream)
                .forEach(name -> values.put(name, comparable(call.get(object, name, Object.class))));
        return values;
    }

    /** Lists for bytes, and for a dictionary, whose order counts. */
    static Object comparable(Object value) {
        return switch (value) {
            case byte[] bytes ->
                IntStream.range(0, bytes.length).mapToObj(i -> bytes[i] & 0xff).toList();
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .<Object>flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                        .toList();
            case List<?> list -> List.copyOf(list);
            default -> value;
        };
    }

    private static List<Long> ids(List<? extends Player> players) {
        return players.stream().map(Player::id).toList();
    }

    ObjectState with(List<Long> moreMembers) {
        List<Long> all = Stream.concat(members.stream(), moreMembers.stream()).toList();
        return new ObjectState(id, kind, area, owner, all, visibleTo, position);
    }

    /** With its spectators, and those who have a seat in a Primary area and have yet to arrive. */
    static List<Long> members(Area area) {
        return Stream.concat(ids(((AreaHandle) area).seatedPlayers()).stream(), spectators(area).stream())
                .toList();
    }

    static List<Long> spectators(Area area) {
        return ((AreaHandle) area)
                .replica().players().stream()
                        .map(member -> (PlayerState) member.properties.owner())
                        .filter(player -> player.memberOf().contains(area) && !player.isSeatedIn((AreaHandle) area))
                        .map(PlayerState::id)
                        .toList();
    }

    /** Whether the player may see this area or entity, if it is near enough. */
    boolean allows(long player) {
        return members.contains(player) && (visibleTo == null || owner == player || visibleTo.contains(player));
    }

    float lane(int index) {
        return (Float) position.values()[index];
    }

    double distanceTo(ObjectState other) {
        return Math.hypot((double) lane(0) - other.lane(0), (double) lane(1) - other.lane(1));
    }
}
