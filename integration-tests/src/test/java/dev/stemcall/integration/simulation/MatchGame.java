package dev.stemcall.integration.simulation;

import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.host.embedding.JavaNamespace;
import dev.stemcall.host.world.AreaHandle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Players go from duel to duel, and so from node to node, while numbered calls flow in every direction. Nothing is saved but a
 * counter, so a duel survives only if its node hands it over.
 */
final class MatchGame {
    static final List<String> DUELS = List.of("north", "south", "east", "west");
    static final int CAPACITY = 3;

    private static final String TAGS = """
            ///@ Area Duel Visible Primary Capacity 3 Rejoin 20s
            ///@ Area Guild
            ///@ Area Shop
            ///@ Property Player int32 LastCall
            ///@ Property Player int32 Plays Sync Owner Persist
            ///@ Property Duel int32 Score Sync Viewers
            ///@ RemoteCall Server Say(int32 number)
            ///@ RemoteRequest Server Echo(int32 number) -> int32
            ///@ RemoteRequest Server Enter(int32 number, string duel) -> void MaxBytes 64
            ///@ RemoteRequest Server Play() -> int32 On Duel
            ///@ RemoteRequest Server OpenShop() -> string
            ///@ RemoteRequest Server FindShop(string name) -> bool MaxBytes 64
            ///@ RemoteCall Client Hear(ident node, int32 order, string stream, int32 number)
            ///@ RemoteRequest Client Ask(ident node, int32 order, string stream, int32 number) -> int32
            ///@ RemoteCall Node Poke(ident node, string stream, int32 number) On Player
            """;

    /** The duel whose {@code enterArea} each player has had last, until its {@code leaveArea}. */
    final Map<Long, String> duelByPlayer = new HashMap<>();

    /** The players who have ever entered a duel, on a node that had not begun to stop and send them away. */
    final Set<Long> matched = new HashSet<>();

    /** The requests to clients that have failed or are open, by stream and number, with their players. */
    final Map<String, Long> unanswered = new TreeMap<>();

    /** How many of each player's numbered calls have not run, in its latest session. */
    final Map<Long, Integer> skipped = new HashMap<>();

    /** The requests that reached their clients. One that a stall holds up may still time out. */
    final Set<String> delivered = new HashSet<>();

    final Set<String> timedOut = new HashSet<>();

    private final Map<String, Integer> scores = new TreeMap<>();
    private final Simulation simulation;
    private final boolean crashes;
    private final Supplier<List<Long>> playing;
    private final LongPredicate died;
    private final ToLongFunction<String> holders;
    private final Sequences sent;
    private final Sequences poked;
    private int shops;

    /**
     * @param playing gives the ids of the players whose clients are ready
     * @param died whether a node has crashed
     * @param holders gives the node that has an account's lease
     */
    MatchGame(
            Simulation simulation,
            boolean crashes,
            Supplier<List<Long>> playing,
            LongPredicate died,
            ToLongFunction<String> holders) {
        this.holders = holders;
        this.died = died;
        this.simulation = simulation;
        this.crashes = crashes;
        this.playing = playing;
        this.sent = new Sequences(simulation);
        this.poked = new Sequences(simulation);
    }

    JavaNamespace handlers() {
        return JavaNamespace.of("Match", TAGS)
                .on(Hook.CONNECT, call -> {
                    var _ = guild(call).add(call.player());
                })
                .on(Hook.REJOIN, call -> {
                    skipped.remove(call.player().id());
                    call.set(call.player(), "LastCall", 0);
                })
                .on(Hook.ENTER_AREA, this::entered)
                .on(Hook.LEAVE_AREA, this::left)
                .server("Say", this::count)
                .server("Echo", this::echo)
                .server("Enter", this::enter)
                .server("Play", this::play)
                .server(
                        "OpenShop",
                        call -> call.answer(
                                call.host().area("Shop", "shop" + ++shops).name()))
                .server("FindShop", call -> call.answer(call.host().findArea("Shop", call.text("name")) != null))
                .node("Poke", this::poked)
                .admin("Send", List.of(), this::send);
    }

    private static Area guild(Invocation call) {
        return call.host().area("Guild", "all");
    }

    private void poked(Invocation call) {
        boolean senderDied = died.test(call.argument("node", Long.class));
        // A player whose new home died in mid-move has lost its session, and the calls that were sent there.
        boolean lost = crashes && !call.player().online();
        poked.arrived(call.player(), call.text("stream"), call.integer("number"), senderDied || lost);
    }

    private void count(Invocation call) {
        long holder = holders.applyAsLong(call.player().account());
        simulation.check(
                holder == call.host().node().id(),
                () -> call.player() + " runs, but node " + holder + " has its lease");
        int last = call.get(call.player(), "LastCall", Integer.class);
        int number = call.integer("number");
        skipped.merge(call.player().id(), number - last - 1, Integer::sum);
        simulation.check(number > last, () -> "call " + number + " of " + call.player() + " ran after " + last);
        call.set(call.player(), "LastCall", number);
    }

    private void echo(Invocation call) {
        count(call);
        call.answer(call.integer("number"));
        if (simulation.chance(30)) {
            call.await(call.host().sleep(simulation.random.nextInt(30)), _ -> {}, _ -> {});
        }
    }

    private void enter(Invocation call) {
        count(call);
        call.await(
                call.host().area("Duel", call.text("duel")).add(call.player()),
                _ -> {},
                error -> call.answer(new Refusal(String.valueOf(error.getMessage()))));
    }

    private void entered(Invocation call) {
        Area duel = call.area();
        if (duel.kind().equals("Duel")) {
            trace(call, () -> call.player() + " has entered " + duel);
            String earlier = duelByPlayer.put(call.player().id(), duel.name());
            if (!call.host().stopping()) {
                matched.add(call.player().id());
            }
            simulation.check(crashes || earlier == null, () -> call.player() + " is in " + earlier + " and " + duel);
            simulation.check(duel.players().size() <= CAPACITY, () -> duel + " has " + duel.players());
            simulation.check(call.player().isLocal(), () -> call.player() + " is not on the node of " + duel);
        }
    }

    private void left(Invocation call) {
        if (call.area().kind().equals("Duel")) {
            trace(call, () -> call.player() + " has left " + call.area());
            duelByPlayer.remove(call.player().id(), call.area().name());
        }
    }

    /** A duel's handler uses the properties of all its players directly. */
    private void play(Invocation call) {
        Area duel = call.area();
        int score = call.get(duel, "Score", Integer.class);
        int expected = scores.getOrDefault(duel.name(), 0);
        simulation.check(crashes || score == expected, () -> duel + " has the score " + score + ", not " + expected);
        simulation.check(
                duel.players().stream().allMatch(Player::isLocal), () -> duel + " lists players of other nodes");
        duel.players().forEach(player -> call.set(player, "Plays", call.get(player, "Plays", Integer.class) + 1));
        scores.put(duel.name(), score + 1);
        call.set(duel, "Score", score + 1);
        call.answer(score + 1);
    }

    /** Any node sends to any player, wherever that is, or is going. */
    private void send(Invocation call) {
        String from = "node " + call.host().node().id();
        int choice = simulation.random.nextInt(6);
        if (choice == 1 && ((AreaHandle) guild(call)).isLocating()) {
            // This would go to every node, and could reach players who enter much later.
            return;
        } else if (choice < 2) {
            call.clientCall(
                    choice == 0 ? call.host() : guild(call),
                    "Hear",
                    numbered(call, from + (choice == 0 ? " to all" : " to the guild")));
            return;
        }
        simulation.withAny(
                playing.get().stream()
                        .map(call.host()::player)
                        .filter(Objects::nonNull)
                        .toList(),
                player -> sendTo(call, player, from + " to " + player.id(), choice));
    }

    private void sendTo(Invocation call, Player player, String stream, int choice) {
        if (choice == 2) {
            trace(call, () -> "pokes " + player);
            call.nodeCall(player, "Poke", call.host().node().id(), stream, sent.next("pokes of " + stream));
        } else if (choice == 3 && player.online()) {
            Object[] arguments = numbered(call, stream);
            String request = stream + ", " + arguments[3];
            unanswered.put(request, player.id());
            call.await(
                    call.clientRequest(player, "Ask", arguments),
                    answer -> {
                        simulation.check(arguments[3].equals(answer), () -> player + " gave another answer");
                        unanswered.remove(request);
                    },
                    error -> {
                        trace(call, () -> "got no answer to " + request + ": " + error.getMessage());
                        timedOut.add(request);
                    });
        } else {
            call.clientCall(player, "Hear", numbered(call, stream));
        }
    }

    private Object[] numbered(Invocation call, String stream) {
        long node = call.host().node().id();
        Object[] arguments = {node, sent.next("node " + node), stream, sent.next(stream)};
        trace(call, () -> "sends " + Arrays.toString(arguments));
        return arguments;
    }

    private void trace(Invocation call, Supplier<String> action) {
        simulation.trace(() -> "node " + call.host().node().id() + " " + action.get());
    }
}
