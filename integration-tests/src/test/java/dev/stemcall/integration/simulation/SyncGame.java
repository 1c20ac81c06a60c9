package dev.stemcall.integration.simulation;

import dev.stemcall.host.api.AddOptions;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.host.embedding.JavaHandler;
import dev.stemcall.host.embedding.JavaNamespace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game whose every step does a few random things to the world. One step in six then throws. */
final class SyncGame {
    final Secrets secrets;

    /** The values that the kept steps have given each object. */
    final Map<Long, Map<String, Object>> written = new HashMap<>();

    /** The nodes on which each object has been written. */
    final Map<Long, Set<Long>> homes = new HashMap<>();

    boolean resting;
    private final Simulation simulation;
    private final SyncTags tags;
    private final List<String> accounts;
    private final int areaNames;
    private final int longPercent;
    private int lastCount;
    private boolean doomed;

    SyncGame(Simulation simulation, SyncTags tags, List<String> accounts, boolean severalNodes) {
        this.simulation = simulation;
        this.tags = tags;
        this.accounts = accounts;
        this.secrets = new Secrets(simulation, tags, severalNodes);
        this.areaNames = simulation.random.nextInt(1, 3);
        this.longPercent = simulation.pick(List.of(0, 10, 60));
    }

    JavaNamespace handlers(SyncTags version) {
        JavaHandler sometimes = call -> step(call, simulation.random.nextInt(2));
        return JavaNamespace.of("Sync", version.text())
                .server("Act", call -> step(call, simulation.random.nextInt(1, 7)))
                .admin("Act", List.of(), call -> step(call, simulation.random.nextInt(1, 7)))
                .on(Hook.CONNECT, call -> {
                    doomed = false;
                    add(anyArea(call), call.player());
                    secrets.observe(call);
                })
                .on(Hook.ENTER_AREA, sometimes)
                .on(Hook.LEAVE_AREA, sometimes);
    }

    private void step(Invocation call, int actions) {
        secrets.observe(call);
        doomed = actions > 1 && simulation.chance(16);
        for (int i = 0; i < actions && !resting; i++) {
            act(call);
            if (!doomed) {
                secrets.observe(call);
            }
        }
        if (doomed) {
            trace(call, () -> "throws");
            throw new Refusal("undone");
        }
    }

    private void act(Invocation call) {
        List<GameObject> objects = ObjectState.local(call);
        int choice = simulation.random.nextInt(100);
        if (choice < 14) {
            changeMembers(call, anyArea(call), choice < 10);
        } else if (choice < 24) {
            simulation.withAny(call.host().areas(), area -> spawn(call, area));
        } else if (choice < 44) {
            simulation.withAny(
                    objects.stream().filter(Entity.class::isInstance).toList(),
                    entity -> changeEntity(call, (Entity) entity));
        } else if (choice < 56) {
            simulation.withAny(
                    objects.stream().filter(each -> tags.isLocated(each.kind())).toList(), each -> move(call, each));
        } else if (choice < 99) {
            simulation.withAny(objects, object -> write(call, object, choice < 66));
        } else {
            simulation.withAny(call.host().areas(), area -> {
                trace(call, () -> "destroys " + area);
                area.destroy();
            });
        }
    }

    private Area anyArea(Invocation call) {
        return call.host().area(simulation.pick(SyncTags.AREA_KINDS), "a" + simulation.random.nextInt(areaNames));
    }

    private @Nullable Player anyPlayer(Invocation call) {
        return call.host().findPlayer(simulation.pick(accounts));
    }

    private void changeMembers(Invocation call, Area area, boolean add) {
        Player player = anyPlayer(call);
        if (player != null) {
            trace(call, () -> (add ? "adds " : "removes ") + player + ", " + area + " " + area.id());
            if (add) {
                add(area, player);
            } else {
                var _ = area.remove(player);
            }
        }
    }

    private void add(Area area, Player player) {
        CompletableFuture<?> added = area.add(player, new AddOptions(simulation.chance(12)));
        if (!doomed) {
            secrets.enters(area, player.id(), added);
        }
    }

    private void spawn(Invocation call, Area area) {
        if (area.entities().size() < 6) {
            String kind = simulation.pick(SyncTags.ENTITY_KINDS);
            Entity entity = area.spawn(
                    kind,
                    tags.isLocated(kind) ? Map.of("Position", position(kind)) : Map.of(),
                    simulation.chance(70) ? anyPlayer(call) : null);
            trace(call, () -> "spawns " + entity + " in " + area + " for " + entity.owner());
        }
    }

    private void changeEntity(Invocation call, Entity entity) {
        int choice = simulation.random.nextInt(10);
        if (choice < 3) {
            Player owner = simulation.chance(80) ? anyPlayer(call) : null;
            trace(call, () -> "gives " + entity + " to " + owner);
            entity.setOwner(owner);
        } else if (choice < 6) {
            List<Player> players = simulation.chance(40)
                    ? null
                    : Stream.of(anyPlayer(call), anyPlayer(call))
                            .filter(Objects::nonNull)
                            .toList();
            trace(call, () -> "shows " + entity + " to " + players);
            entity.setVisibleTo(players);
        } else if (choice < 9) {
            Area area = anyArea(call);
            trace(call, () -> "moves " + entity + " to " + area);
            CompletableFuture<?> move = entity.moveTo(area);
            if (!doomed && !entity.area().equals(area)) {
                secrets.travels(entity.id(), move);
            }
        } else {
            trace(call, () -> "destroys " + entity);
            entity.destroy();
        }
    }

    private Map<String, Float> position(String kind) {
        float x = kind.equals("Crate") && simulation.chance(25)
                ? ObjectState.FAR_AWAY
                : simulation.random.nextFloat(-90, 90);
        return Map.of("x", x, "y", simulation.random.nextFloat(-90, 90));
    }

    private void move(Invocation call, GameObject object) {
        Map<String, Float> position = position(object.kind());
        trace(call, () -> "puts " + object + " at " + position.get("x") + ", " + position.get("y"));
        call.set(object, "Position", position);
    }

    private void write(Invocation call, GameObject object, boolean tell) {
        if (!doomed) {
            checkValues(call, object);
        }
        String property = tell
                ? "Count"
                : simulation.pick(
                        object instanceof Area || simulation.chance(65) ? SyncTags.PUBLIC : SyncTags.OWNER_ONLY);
        call.set(object, "Hidden", secrets.next(object.id(), "Hidden", 0));
        if (property.equals("Count")) {
            call.set(object, property, ++lastCount);
        } else {
            RandomEdits.apply(
                    simulation, call, object, property, () -> secrets.next(object.id(), property, longPercent));
        }
        trace(
                call,
                () -> "sets " + object + "." + property + " = "
                        + ClientWorld.brief(call.get(object, property, Object.class)));
        if (!doomed) {
            written.put(object.id(), ObjectState.values(call, object));
            secrets.written(object.id(), written.get(object.id()));
            homes.computeIfAbsent(object.id(), _ -> new HashSet<>())
                    .add(call.host().node().id());
        }
        if (tell) {
            tell(call, object);
        }
    }

    /** An area that has opened again is as new, which its empty Hidden shows. */
    void checkValues(Invocation call, GameObject object) {
        Map<String, Object> values = ObjectState.values(call, object);
        if (written.containsKey(object.id())
                && !(object instanceof Area && values.get("Hidden").equals(""))) {
            simulation.check(
                    values.equals(written.get(object.id())),
                    () -> ClientWorld.brief(object + " has " + values + ", not " + written.get(object.id())));
        }
    }

    private void tell(Invocation call, GameObject object) {
        Object[] arguments = {call.host().node().id(), lastCount, object.id(), doomed ? -1 : lastCount};
        Player player = anyPlayer(call);
        if (object.kind().equals("Crate") && simulation.chance(70)) {
            call.clientCall(object, "Shaken", arguments);
        } else if (player != null && simulation.chance(40)) {
            call.clientCall(player, "Told", arguments);
        } else {
            call.clientCall(simulation.chance(50) ? object : call.host(), "Told", arguments);
        }
    }

    private void trace(Invocation call, Supplier<String> action) {
        simulation.trace(() -> "node " + call.host().node().id() + (doomed ? " (undone) " : " ") + action.get());
    }
}
