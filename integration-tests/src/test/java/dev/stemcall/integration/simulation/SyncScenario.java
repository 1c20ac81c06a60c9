package dev.stemcall.integration.simulation;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.WireReader;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plays {@link SyncGame} through faults and reloads. Whenever it rests, each client must come to see exactly what it may. At all
 * times, a client's values are as new as the calls that it gets, and it is sent no secret that it had no right to.
 */
final class SyncScenario {
    private static final long ROUND_MILLIS = 2500;
    private static final List<String> ACCOUNTS = List.of("ann", "bob", "cy", "dee");

    private final Simulation simulation;
    private final SyncGame game;
    private final Cluster cluster;
    private final List<Client> clients;

    private SyncTags tags;
    private ExpectedSight expected;

    SyncScenario(Simulation simulation, int nodes, boolean primary) {
        this.simulation = simulation;
        this.tags = SyncTags.random(simulation, primary);
        this.game = new SyncGame(simulation, tags, ACCOUNTS, nodes > 1);
        this.cluster = new Cluster(simulation, nodes, compile());
        this.clients = ACCOUNTS.stream().map(Client::new).toList();
    }

    private CompiledScripts compile() {
        simulation.trace(tags::toString);
        return JavaScripts.compile(game.handlers(tags).admin("Describe", List.of(), this::describe));
    }

    void run() {
        // A lone host that starts again would give out the same ids, by which the checks know objects.
        Set<Fault> faults = cluster.size() > 1
                ? EnumSet.allOf(Fault.class)
                : EnumSet.of(Fault.CUT, Fault.STALL, Fault.LEAVE, Fault.PAUSE);
        for (int round = 0; round < 2; round++) {
            game.resting = false;
            simulation.repeat(simulation.pick(List.of(20, 50)), ROUND_MILLIS, this::act);
            simulation.repeat(2 * ROUND_MILLIS, ROUND_MILLIS, this::reload);
            simulation.at(simulation.nanos() + ROUND_MILLIS * Simulation.MILLI, () -> game.resting = true);
            Fault.runWith(faults, ROUND_MILLIS, cluster, clients);
            simulation.runUntilSolved(this::difference);
            game.secrets.check();
        }
    }

    private void act() {
        Client client = simulation.pick(clients);
        if (client.isPlaying() && simulation.chance(50)) {
            var _ = client.send("Act");
        } else {
            simulation.withAny(cluster.serving(), host -> {
                for (int steps = simulation.random.nextInt(3); steps >= 0; steps--) {
                    var _ = host.admin("Act");
                }
            });
        }
    }

    private void reload() {
        tags = tags.next(simulation);
        cluster.scripts = compile();
        cluster.serving().forEach(host -> simulation.within(300, () -> host.reload(cluster.scripts)));
    }

    private void describe(Invocation call) {
        game.secrets.observe(call);
        for (GameObject object : ObjectState.local(call)) {
            game.checkValues(call, object);
            expected.add(call, object);
        }
    }

    private @Nullable String difference() {
        cluster.awaitServing();
        expected = new ExpectedSight(tags);
        for (SimulatedHost host : cluster.serving()) {
            var _ = host.admin("Describe");
        }
        simulation.run(2);
        return clients.stream()
                .map(client -> client.isOnline() ? expected.difference(client.world()) : client.account + " is offline")
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private final class Client extends SimulatedClient {
        private final Map<Long, Integer> lastByNode = new HashMap<>();

        Client(String account) {
            super(cluster, account);
        }

        @Override
        public void frame(int kind, WireReader body) {
            game.secrets.received(world().player, body);
            super.frame(kind, body);
        }

        @Override
        void onEnd(Code code, String reason) {
            lastByNode.clear();
        }

        /** What different nodes send has no order, so only an object that has had one home must be as new as the call. */
        @Override
        @Nullable
        Object onCall(String name, ClientWorld.@Nullable Seen addressed, @Nullable Object[] arguments) {
            int sequence = (Integer) arguments[1];
            int count = (Integer) arguments[3];
            Integer last = lastByNode.put(cluster.size() == 1 ? 0 : (Long) arguments[0], sequence);
            simulation.check(count >= 0, () -> world() + " got a call from a step that was undone");
            simulation.check(
                    last == null || last < sequence, () -> world() + " got call " + sequence + " after " + last);
            ClientWorld.Seen object = world().objects.get((Long) arguments[2]);
            // A call that has waited for a move may find an area that has been destroyed and opened again.
            boolean reopened =
                    object != null && object.family == Family.AREA && tags.primary() && object.integer("Count") == 0;
            if (object != null
                    && (cluster.size() == 1 || (game.homes.get(object.id).size() == 1 && !reopened))) {
                simulation.check(
                        object.integer("Count") >= count,
                        () -> world() + " got call " + count + " while " + object + " had " + object.integer("Count"));
            }
            return null;
        }
    }
}
