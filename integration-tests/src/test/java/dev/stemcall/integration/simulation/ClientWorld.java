package dev.stemcall.integration.simulation;

import dev.stemcall.client.internal.sync.Appearance;
import dev.stemcall.client.internal.sync.Assignment;
import dev.stemcall.client.internal.sync.WorldDecoder;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.WireReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one player's client sees. Unlike a real client, it fails the run on a frame that names something it was never shown. */
final class ClientWorld {
    /** An object in sight. */
    static final class Seen {
        final long id;
        final Family family;
        final String kind;
        final String name;
        final Map<String, @Nullable Object> values = new TreeMap<>();

        /** An area's players. */
        final Set<Long> members = new TreeSet<>();

        long area;
        long owner;

        Seen(Appearance appearance) {
            this.id = appearance.id();
            this.family = appearance.family();
            this.kind = appearance.kind();
            this.name = appearance.name();
        }

        int integer(String property) {
            return (Integer) values.get(property);
        }

        @Override
        public String toString() {
            return kind + " " + (name.isEmpty() ? id : name);
        }
    }

    final long player;
    final Map<Long, Seen> objects = new LinkedHashMap<>();
    private final Simulation simulation;
    private final String account;
    private final WorldDecoder decoder;
    private final BiConsumer<Seen, String> onValue;

    /** {@code onValue} hears of each property that a frame has set. */
    ClientWorld(
            Simulation simulation,
            String account,
            long player,
            Contract contract,
            HStrings hstrings,
            BiConsumer<Seen, String> onValue) {
        this.simulation = simulation;
        this.account = account;
        this.player = player;
        this.onValue = onValue;
        this.decoder = new WorldDecoder(contract, hstrings, (property, why) -> {
            throw simulation.fail(this + " can't read " + property + ": " + why.reason());
        });
    }

    boolean isReady() {
        return objects.containsKey(player);
    }

    List<Seen> all(String kind) {
        return objects.values().stream()
                .filter(object -> object.kind.equals(kind))
                .toList();
    }

    Seen require(long id, String use) {
        Seen object = objects.get(id);
        simulation.check(object != null, () -> this + " got " + use + " for " + id + ", which it doesn't see");
        return object;
    }

    void apply(int kind, WireReader body) {
        switch (kind) {
            case FrameKind.KIND -> decoder.kind(body);
            case FrameKind.JUMP -> decoder.jump(require(body.int64(), "a Jump").id);
            case FrameKind.APPEAR -> appear(decoder.appear(body));
            case FrameKind.CHANGE -> assign(decoder.change(body));
            case FrameKind.VANISH -> vanish(require(body.int64(), "a Vanish"));
            case FrameKind.PLACE -> place(require(body.int64(), "a Place"), body.int64(), body.int64());
            case FrameKind.MEMBER ->
                member(require(body.int64(), "a Member"), require(body.int64(), "a Member"), body.uint8() != 0);
            default -> simulation.check(kind == FrameKind.TIME || kind == FrameKind.CONFIRM, () -> "kind " + kind);
        }
    }

    private void appear(Appearance appearance) {
        simulation.check(isReady() || appearance.id() == player, () -> this + " saw something before itself");
        Seen object = objects.computeIfAbsent(appearance.id(), _ -> new Seen(appearance));
        trace(() -> (appearance.refresh() ? "refresh " : "appear ") + object);
        if (object.family == Family.ENTITY) {
            object.area = require(appearance.area(), "the Appear of " + object).id;
            object.owner = appearance.owner();
        }
        assign(appearance.values());
    }

    private void assign(List<Assignment> values) {
        values.forEach(
                value -> objects.get(value.id()).values.put(value.property().name(), value.value()));
        trace(() -> "values "
                + values.stream()
                        .map(value -> value.id() + "." + value.property().name() + "=" + brief(value.value()))
                        .toList());
        values.forEach(value ->
                onValue.accept(objects.get(value.id()), value.property().name()));
    }

    /** Without the padding that makes some texts long. */
    static String brief(@Nullable Object value) {
        return String.valueOf(value).replaceAll(" {2,}", "…");
    }

    private void vanish(Seen object) {
        trace(() -> "vanish " + object);
        simulation.check(object.id != player, () -> this + " lost sight of itself");
        objects.remove(object.id);
        decoder.vanish(object.id);
        for (Seen other : objects.values()) {
            simulation.check(
                    other.area != object.id && !other.members.contains(object.id),
                    () -> this + " lost " + object + " while " + other + " still refers to it");
        }
    }

    private void place(Seen entity, long area, long owner) {
        trace(() -> "place " + entity + " in " + area + ", owner " + owner);
        entity.area = require(area, "the Place of " + entity).id;
        entity.owner = owner;
        assign(decoder.place(entity.id, owner, player));
    }

    private void member(Seen area, Seen member, boolean present) {
        trace(() -> member + (present ? " is in " : " has left ") + area);
        var _ = present ? area.members.add(member.id) : area.members.remove(member.id);
    }

    private void trace(Supplier<String> event) {
        simulation.trace(() -> "  " + this + ": " + event.get());
    }

    @Override
    public String toString() {
        return account + "(" + player + ")";
    }
}
