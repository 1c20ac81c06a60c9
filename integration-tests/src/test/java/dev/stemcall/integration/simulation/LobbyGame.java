package dev.stemcall.integration.simulation;

import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.host.embedding.JavaNamespace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Players join rooms and wait in queues. Any ticket can make a match by itself after a wait, so none may wait for ever. */
final class LobbyGame {
    static final int CAPACITY = 3;

    private static final String TAGS = """
            ///@ Area Room Visible Primary Capacity 3
            ///@ Area Duel Visible Primary Capacity 4
            ///@ Queue Solo Into Duel Teams 1..3 Wait 300ms
            ///@ Queue Duo Into Duel Teams 1..2 TeamSize 2 Wait 300ms
            ///@ RemoteRequest Server Join(string mode) -> string MaxBytes 64
            ///@ RemoteRequest Server Leave() -> void
            ///@ RemoteRequest Server Enter(string mate) -> void MaxBytes 64
            ///@ RemoteRequest Server Cancel() -> void
            ///@ RemoteRequest Server Finish() -> void On Duel
            """;

    /** The players who got a ticket, and have been neither matched nor told since. */
    final Set<Long> waiting = new TreeSet<>();

    private final Simulation simulation;

    /** The players who may have a ticket. */
    private final Set<Long> asked = new HashSet<>();

    /** The players whose ticket is being made or cancelled, and whether a hook has run for them meanwhile. */
    private final Map<Long, Boolean> busy = new HashMap<>();

    LobbyGame(Simulation simulation) {
        this.simulation = simulation;
    }

    JavaNamespace handlers() {
        return JavaNamespace.of("Lobby", TAGS)
                .on(Hook.CONNECT, call -> forget(call.player().id()))
                .on(
                        Hook.AREA_CREATED,
                        call -> call.await(call.host().sleep(simulation.random.nextInt(60)), _ -> {}, _ -> {}))
                .on(
                        Hook.ENTER_AREA,
                        call -> simulation.check(
                                call.area().kind().equals("Duel")
                                        || !call.area().isLocal()
                                        || call.area().players().size() <= CAPACITY,
                                () -> call.area() + " is over its capacity"))
                .on(Hook.MATCHED, this::matched)
                .on(Hook.UNMATCHED, call -> told(call.player(), call.text("reason")))
                .server(
                        "Join",
                        call -> call.await(
                                call.host().join("Room", call.player(), Map.of("mode", call.text("mode"))),
                                area -> call.answer(area.name()),
                                LobbyGame::refuse))
                .server(
                        "Leave",
                        call -> call.player()
                                .areas()
                                .forEach(area -> call.await(area.remove(call.player()), _ -> {}, _ -> {})))
                .server("Enter", this::enter)
                .server("Cancel", this::cancel)
                .server("Finish", call -> call.area().destroy());
    }

    /** A lone host gives out the same ids again after a restart. */
    private void forget(long player) {
        waiting.remove(player);
        asked.remove(player);
        busy.remove(player);
    }

    private static void refuse(Throwable error) {
        throw new Refusal(String.valueOf(error.getMessage()));
    }

    private List<Long> begin(List<Player> players) {
        List<Long> ids = players.stream().map(Player::id).toList();
        if (ids.stream().anyMatch(busy::containsKey)) {
            throw new Refusal("busy");
        }
        ids.forEach(id -> busy.put(id, false));
        ids.forEach(waiting::remove);
        return ids;
    }

    private void enter(Invocation call) {
        List<Player> party = Stream.of(call.player(), call.host().findPlayer(call.text("mate")))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        List<Long> ids = begin(party);
        asked.addAll(ids);
        simulation.trace(() -> "a ticket is asked for " + ids);
        call.await(
                call.host().queue(party.size() == 1 ? "Solo" : "Duo").add(party),
                _ -> ids.stream().filter(id -> !busy.remove(id)).forEach(waiting::add),
                _ -> ids.forEach(busy::remove));
    }

    private void cancel(Invocation call) {
        long id = begin(List.of(call.player())).getFirst();
        String queue = simulation.pick(List.of("Solo", "Duo"));
        call.await(
                call.host().queue(queue).remove(call.player()),
                cancelled -> {
                    simulation.trace(() -> "cancelling " + id + " in " + queue + " gave " + cancelled);
                    busy.remove(id);
                    if (cancelled) {
                        asked.remove(id);
                    }
                },
                _ -> busy.remove(id));
    }

    private void told(Player player, String news) {
        simulation.trace(() -> player + " is told " + news);
        waiting.remove(player.id());
        busy.replace(player.id(), true);
    }

    @SuppressWarnings("unchecked") // The hook gives the type.
    private void matched(Invocation call) {
        Area area = call.area();
        List<List<Player>> teams = call.argument("teams", List.class);
        for (List<Player> team : teams) {
            simulation.check(team.size() == (call.text("queue").equals("Solo") ? 1 : 2), () -> "a team is " + team);
            for (Player player : team) {
                simulation.check(player.isLocal(), () -> player + " is not on the node of " + area);
                simulation.check(
                        busy.containsKey(player.id()) ? asked.contains(player.id()) : asked.remove(player.id()),
                        () -> player + " was matched twice, or after it had cancelled");
                told(player, "of " + area);
            }
        }
    }
}
