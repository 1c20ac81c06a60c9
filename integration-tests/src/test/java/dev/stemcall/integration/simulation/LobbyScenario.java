package dev.stemcall.integration.simulation;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Plays {@link LobbyGame} through faults. Every ticket ends in one match, or its players are told. Before and after the faults,
 * everyone joins in the same instant, and must fill as few rooms as possible.
 */
final class LobbyScenario {
    private static final long PLAY_MILLIS = 3000;

    private final Simulation simulation;
    private final LobbyGame game;
    private final Cluster cluster;
    private final List<SimulatedClient> clients = new ArrayList<>();

    LobbyScenario(Simulation simulation) {
        this.simulation = simulation;
        this.game = new LobbyGame(simulation);
        this.cluster = new Cluster(simulation, simulation.random.nextInt(1, 5), JavaScripts.compile(game.handlers()));
        IntStream.range(0, simulation.random.nextInt(4, 9))
                .forEach(i -> clients.add(new SimulatedClient(cluster, "p" + i)));
    }

    void run() {
        joinTogether();
        simulation.repeat(simulation.pick(List.of(15, 50)), PLAY_MILLIS, () -> act(simulation.pick(clients)));
        Fault.runWith(EnumSet.allOf(Fault.class), PLAY_MILLIS, cluster, clients);
        awaitRest();
        simulation.runUntilSolved(() -> clients.stream()
                .filter(client -> client.isPlaying() && game.waiting.contains(client.world().player))
                .map(client -> client.world() + " has been neither matched nor told")
                .findFirst()
                .orElse(null));
        // Tickets that nobody was promised make their matches, and players who lost their clients leave.
        simulation.run(Cluster.SETTINGS.timeouts().resumeMs() + 5000);
        awaitRest();
        clients.forEach(client -> {
            var _ = client.send("Leave");
        });
        awaitRest();
        joinTogether();
    }

    private void awaitRest() {
        simulation.runUntilSolved(this::unrest);
        simulation.run(500);
    }

    private @Nullable String unrest() {
        return clients.stream()
                .filter(client -> !client.isOnline() || client.openRequests() > 0)
                .map(client -> client.account + " is offline, or waits for an answer")
                .findFirst()
                .orElse(null);
    }

    /** A seat that stayed reserved through a fault would leave a room short. */
    private void joinTogether() {
        awaitRest();
        List<CompletableFuture<@Nullable Object>> rooms =
                clients.stream().map(client -> client.send("Join", "a")).toList();
        awaitRest();
        Map<Object, Long> seats =
                rooms.stream().collect(Collectors.groupingBy(CompletableFuture::join, Collectors.counting()));
        simulation.check(
                seats.size() == Math.ceilDiv(clients.size(), LobbyGame.CAPACITY)
                        && seats.values().stream().allMatch(count -> count <= LobbyGame.CAPACITY),
                () -> "the players are spread as " + seats);
        simulation.runUntilSolved(() -> IntStream.range(0, clients.size())
                .filter(i -> clients.get(i).world().all("Room").stream()
                        .noneMatch(room -> room.name.equals(rooms.get(i).join())))
                .mapToObj(i -> clients.get(i).world() + " is not in its room")
                .findFirst()
                .orElse(null));
    }

    private void act(SimulatedClient client) {
        if (!client.isPlaying() || client.openRequests() > 1) {
            return;
        }
        List<ClientWorld.Seen> duels = client.world().all("Duel");
        var _ = switch (simulation.random.nextInt(duels.isEmpty() ? 10 : 20)) {
            case 0, 1, 2 -> client.send("Join", simulation.pick(List.of("a", "b")));
            case 3 -> client.send("Leave");
            case 4, 5, 6 -> client.send("Enter", "");
            case 7, 8 -> client.send("Enter", simulation.pick(clients).account);
            case 9 -> client.send("Cancel");
            default -> client.send("Finish", duels.getFirst().id);
        };
    }
}
