package dev.stemcall.integration.simulation;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays {@link MatchGame}. While a player lasts, none of its calls is lost, doubled or overtaken. In a deploy, each host is
 * stopped in turn and none crashes. Then every player who has been in a duel must last, and get its seat back after a new login.
 */
final class MatchScenario {
    private static final long PLAY_MILLIS = 3000;
    private static final List<String> ACCOUNTS = List.of("ann", "bob", "cy", "dee", "eve");

    private final Simulation simulation;
    private final boolean deploy;
    private final MatchGame game;
    private final Cluster cluster;
    private final List<Client> clients = new ArrayList<>();

    /** The players whose sessions have ended at some time. */
    private final Set<Long> interrupted = new HashSet<>();

    MatchScenario(Simulation simulation, boolean deploy) {
        this.simulation = simulation;
        this.deploy = deploy;
        this.game = new MatchGame(
                simulation,
                !deploy,
                () -> clients.stream()
                        .filter(SimulatedClient::isPlaying)
                        .map(client -> client.world().player)
                        .toList(),
                this::hasDied,
                this::holderOf);
        this.cluster = new Cluster(simulation, simulation.random.nextInt(2, 5), JavaScripts.compile(game.handlers()));
        ACCOUNTS.forEach(account -> clients.add(new Client(account)));
    }

    void run() {
        simulation.repeat(10, PLAY_MILLIS, () -> simulation.pick(clients).act());
        simulation.repeat(10, PLAY_MILLIS, this::send);
        List<SimulatedHost> old = cluster.serving();
        if (deploy) {
            simulation.within(1000, () -> replace(old));
        }
        Fault.runWith(
                deploy ? EnumSet.of(Fault.CUT, Fault.LEAVE, Fault.STALL) : EnumSet.allOf(Fault.class),
                PLAY_MILLIS,
                cluster,
                clients);
        simulation.runUntilSolved(
                () -> deploy && old.stream().anyMatch(cluster.living()::contains) ? "a host is still stopping" : null);
        cluster.awaitServing();
        simulation.runUntilSolved(this::unrest);
        // A last round shows any gap at the end of a stream.
        simulation.repeat(5, 300, this::send);
        simulation.run(300);
        fillOneDuel();
        simulation.runUntilSolved(() -> {
            game.unanswered.values().removeAll(interrupted);
            game.unanswered
                    .keySet()
                    .removeIf(request -> game.timedOut.contains(request) && game.delivered.contains(request));
            return !deploy || game.unanswered.isEmpty() ? null : "requests have failed: " + game.unanswered;
        });
    }

    /** What a node sent just before it died may have reached one home of a moving player, and not the other. */
    private boolean hasDied(long node) {
        return !deploy && cluster.hasEnded(node);
    }

    private long holderOf(String account) {
        return cluster.holderOf(account);
    }

    private void send() {
        simulation.withAny(cluster.serving(), host -> {
            var _ = host.admin("Send");
        });
    }

    /** Stops the next host once its predecessor's replacement is serving. */
    private void replace(List<SimulatedHost> old) {
        if (cluster.serving().size() == cluster.size()) {
            old.stream().filter(cluster.serving()::contains).findFirst().ifPresent(SimulatedHost::stop);
        }
        if (old.stream().anyMatch(cluster.serving()::contains)) {
            simulation.within(300, () -> replace(old));
        }
    }

    private @Nullable String unrest() {
        for (Client client : clients) {
            if (!client.isOnline() || client.openRequests() > 0) {
                return client.account + " is offline, or waits for an answer";
            }
            int skipped = game.skipped.getOrDefault(client.world().player, 0);
            simulation.check(skipped <= client.turnedAway, () -> client.world() + " has lost " + skipped + " calls");
            List<String> seen =
                    client.world().all("Duel").stream().map(duel -> duel.name).toList();
            String entered = game.duelByPlayer.get(client.world().player);
            if (seen.size() > 1
                    || ((deploy || !seen.isEmpty())
                            && !seen.equals(Stream.ofNullable(entered).toList()))) {
                return client.world() + " sees the duels " + seen + ", and has entered " + entered;
            }
        }
        return null;
    }

    /** All ask for the same seats at once. The capacity must hold, and no seat may have been lost on the way here. */
    private void fillOneDuel() {
        String duel = simulation.pick(MatchGame.DUELS);
        // Players who wait for a login that went to another player still hold their seats.
        simulation.runUntilSolved(() -> clients.stream()
                        .flatMap(client -> client.world().all("Duel").stream())
                        .flatMap(seen -> seen.members.stream())
                        .allMatch(id -> clients.stream().anyMatch(client -> client.world().player == id))
                ? null
                : "a duel has a member that no client plays");
        clients.forEach(client -> client.enter(duel));
        simulation.runUntilSolved(this::unrest);
        simulation.runUntilSolved(() -> {
            long inside = clients.stream()
                    .filter(client -> duel.equals(game.duelByPlayer.get(client.world().player)))
                    .filter(client -> !client.world().all("Duel").isEmpty())
                    .count();
            return inside == MatchGame.CAPACITY ? null : duel + " has " + inside + " players";
        });
    }

    private final class Client extends SimulatedClient {
        private Sequences received = new Sequences(simulation);
        private int lastCall;

        /** Calls that a stopping node has refused before the player had a seat. */
        private int turnedAway;

        private long lastPlayer;

        Client(String account) {
            super(cluster, account);
        }

        void act() {
            if (!isPlaying()) {
                return;
            }
            int choice = simulation.random.nextInt(20);
            if (choice < 8) {
                var _ = send("Say", ++lastCall);
            } else if (choice < 12) {
                int number = ++lastCall;
                expect(send("Echo", number), answer -> answer.equals(number));
            } else if (choice < 15) {
                enter(simulation.pick(MatchGame.DUELS));
            } else if (choice < 19) {
                simulation.withAny(world().all("Duel"), this::play);
            } else if (deploy) {
                var _ = send("OpenShop")
                        .thenAccept(name -> simulation.pick(clients).findShop(name));
            }
        }

        void enter(String duel) {
            var _ = send("Enter", ++lastCall, duel);
        }

        private void play(ClientWorld.Seen duel) {
            var _ = send("Play", duel.id).thenAccept(score -> {
                ClientWorld.Seen now = world().objects.get(duel.id);
                simulation.check(
                        !deploy || now == null || now.integer("Score") >= (Integer) score,
                        () -> world() + " got the score " + score + " while " + now + " had " + now.integer("Score"));
            });
        }

        private void findShop(Object name) {
            if (isPlaying()) {
                expect(send("FindShop", name), Boolean.TRUE::equals);
            }
        }

        /** A request of a player who is leaving may fail. Without crashes, nobody who has been in a duel leaves. */
        private void expect(CompletableFuture<@Nullable Object> request, Predicate<Object> right) {
            boolean mustSucceed = deploy && game.matched.contains(world().player);
            var _ = request.whenComplete((answer, error) -> simulation.check(
                    error == null ? right.test(answer) : !(mustSucceed && error instanceof Failure),
                    () -> account + " got the answer " + (error == null ? answer : error)));
        }

        @Override
        public void welcomed(long player) {
            simulation.check(
                    !deploy || player == lastPlayer || !game.matched.contains(lastPlayer),
                    () -> account + " came back as player " + player + ", not as " + lastPlayer);
            lastPlayer = player;
            super.welcomed(player);
        }

        @Override
        @Nullable
        Object onCall(String name, ClientWorld.@Nullable Seen object, @Nullable Object[] arguments) {
            String stream = (String) arguments[2];
            received.arrived(world(), "node " + arguments[0], (Integer) arguments[1], true);
            // The guild's members lose sight of it while it goes to another node.
            boolean guildMoves = stream.endsWith("guild") && cluster.hasLostHosts();
            received.arrived(world(), stream, (Integer) arguments[3], guildMoves || hasDied((Long) arguments[0]));
            game.delivered.add(stream + ", " + arguments[3]);
            return arguments[3];
        }

        @Override
        void onEnd(Code code, String reason) {
            simulation.check(
                    !deploy || !isPlaying() || reason.equals(ClientSession.LEFT) || !game.matched.contains(lastPlayer),
                    () -> account + " lost its match with " + code + ": " + reason);
            interrupted.add(lastPlayer);
            received = new Sequences(simulation);
            lastCall = 0;
            turnedAway = 0;
        }

        @Override
        void onFailure(String name, Code code) {
            turnedAway += code == Code.UNAVAILABLE ? 1 : 0;
        }
    }
}
