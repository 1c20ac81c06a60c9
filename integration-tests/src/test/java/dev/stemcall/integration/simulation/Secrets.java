package dev.stemcall.integration.simulation;

import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.wire.WireReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Every text that the game writes is a secret that is used once. This records who had the right to see each while it was a
 * property's value, and finds the secrets in what clients are sent.
 */
final class Secrets {
    private static final Pattern SECRET = Pattern.compile("<secret (\\d+)>");

    private static final long ANYONE = -1;

    private static final class Secret {
        final long object;
        final String property;
        final Set<Long> entitled = new HashSet<>();
        final Set<Long> receivers = new TreeSet<>();

        Secret(long object, String property) {
            this.object = object;
            this.property = property;
        }
    }

    private final Simulation simulation;
    private final SyncTags tags;
    private final boolean severalNodes;
    private final List<Secret> secrets = new ArrayList<>();
    private final Map<Long, List<Secret>> current = new HashMap<>();
    private final Map<Long, ObjectState> lastObserved = new HashMap<>();

    private final List<Long> travelling = new ArrayList<>();
    private final Map<Long, List<Long>> entering = new HashMap<>();
    private final Map<Long, String> areaKinds = new HashMap<>();

    /** For each Visible area, its members when it was last observed, and those who have been added since. */
    private final Map<Long, Set<Long>> recentMembers = new HashMap<>();

    /** For each player, those who have shared a Visible area with it. */
    private final Map<Long, Set<Long>> everMet = new HashMap<>();

    Secrets(Simulation simulation, SyncTags tags, boolean severalNodes) {
        this.simulation = simulation;
        this.tags = tags;
        this.severalNodes = severalNodes;
    }

    /** Some are long, so that links fall behind. */
    String next(long object, String property, int longPercent) {
        secrets.add(new Secret(object, property));
        String padding = simulation.chance(longPercent) ? " ".repeat(simulation.random.nextInt(12_000)) : "";
        return "<secret " + (secrets.size() - 1) + ">" + padding;
    }

    /** A step that will be kept has given the object these values. */
    void written(long object, Map<String, Object> values) {
        current.put(
                object,
                values.values().stream()
                        .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
                        .filter(value -> value instanceof String text && !text.isEmpty())
                        .map(String.class::cast)
                        .map(text -> secrets.get(Integer.parseInt(text, "<secret ".length(), text.indexOf('>'), 10)))
                        .toList());
        lastObserved.remove(object);
    }

    /** No handler runs when an entity arrives from elsewhere, so on its way only its owner and visibleTo are held against it. */
    void travels(long entity, CompletableFuture<?> move) {
        travelling.add(entity);
        lastObserved.remove(entity);
        var _ = move.whenComplete((_, _) -> travelling.remove(entity));
    }

    /** Notes who may see what on this node now. It must run after everything that a kept step does. */
    void observe(Invocation call) {
        for (GameObject object : ObjectState.local(call)) {
            ObjectState state = ObjectState.of(call, object, tags);
            if (object instanceof Player player) {
                entitle(player);
            } else if (!state.equals(lastObserved.put(state.id(), state))) {
                if (object instanceof Area) {
                    areaKinds.put(state.id(), state.kind());
                }
                entitle(state);
            }
        }
    }

    /** A player may get a seat and lose it again before any handler runs there, so it counts as a member from the start. */
    void enters(Area target, long player, CompletableFuture<?> add) {
        long area = target.id();
        List<Long> waiting = entering.computeIfAbsent(area, _ -> new ArrayList<>());
        waiting.add(player);
        if (!target.kind().equals("Vault")) {
            Set<Long> present = recentMembers.computeIfAbsent(area, _ -> new HashSet<>());
            present.add(player);
            present.forEach(member -> met(member).addAll(present));
        }
        lastObserved.values().stream()
                .filter(state -> state.id() == area || state.area() == area)
                .forEach(this::entitle);
        var _ = add.thenRun(() -> waiting.remove(player));
    }

    private void entitle(ObjectState observed) {
        ObjectState state =
                observed.with(entering.getOrDefault(observed.area() == 0 ? observed.id() : observed.area(), List.of()));
        boolean far = state.position() != null
                && state.lane(0) == ObjectState.FAR_AWAY
                && areaKinds.get(state.area()).equals("Field");
        current.getOrDefault(state.id(), List.of()).forEach(secret -> entitle(secret, state, far));
        if (state.area() == 0 && !state.kind().equals("Vault")) {
            state.members().forEach(member -> met(member).addAll(state.members()));
            recentMembers.put(state.id(), new HashSet<>(state.members()));
        }
    }

    private Set<Long> met(long player) {
        return everMet.computeIfAbsent(player, _ -> new HashSet<>());
    }

    private void entitle(Player player) {
        for (Secret secret : current.getOrDefault(player.id(), List.of())) {
            if (!secret.property.equals("Hidden")) {
                secret.entitled.add(player.id());
            }
            if (!severalNodes && SyncTags.PUBLIC.contains(secret.property)) {
                player.areas().stream()
                        .filter(area -> !area.kind().equals("Vault"))
                        .forEach(area -> {
                            secret.entitled.addAll(ObjectState.members(area));
                            secret.entitled.addAll(entering.getOrDefault(area.id(), List.of()));
                        });
            }
        }
    }

    private void entitle(Secret secret, ObjectState state, boolean far) {
        boolean onItsWay = travelling.contains(state.id());
        boolean ownerOnly =
                SyncTags.OWNER_ONLY.contains(secret.property) || (far && !onItsWay && secret.property.equals("Text"));
        if (secret.property.equals("Hidden")) {
            return;
        } else if (onItsWay) {
            secret.entitled.add(state.owner());
            secret.entitled.addAll(
                    ownerOnly ? List.of() : Objects.requireNonNullElse(state.visibleTo(), List.of(ANYONE)));
        }
        state.members().stream()
                .filter(player -> state.allows(player) && (!ownerOnly || state.owner() == player))
                .forEach(secret.entitled::add);
    }

    void received(long player, WireReader frame) {
        SECRET.matcher(new String(frame.array(), frame.position(), frame.remaining(), StandardCharsets.ISO_8859_1))
                .results()
                .forEach(found ->
                        secrets.get(Integer.parseInt(found.group(1))).receivers.add(player));
    }

    /**
     * A player's home learns late of who has left an area on another node. So in a cluster, a player's public values are only kept
     * from those whom it never met.
     */
    void check() {
        for (Secret secret : secrets) {
            for (long player : secret.receivers) {
                boolean wasMet = severalNodes
                        && SyncTags.PUBLIC.contains(secret.property)
                        && secret.entitled.contains(secret.object)
                        && met(secret.object).contains(player);
                simulation.check(
                        secret.entitled.contains(player) || secret.entitled.contains(ANYONE) || wasMet,
                        () -> "player %d was sent secret %d, of %d.%s, which only %s could see"
                                .formatted(
                                        player,
                                        secrets.indexOf(secret),
                                        secret.object,
                                        secret.property,
                                        secret.entitled));
            }
        }
    }
}
