package dev.stemcall.integration.simulation;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.persistence.RowFormat;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Plays {@link BankGame} through faults. After every commit the totals on disk are right, and whatever a client is told is on disk
 * already. At the end every gift has arrived, and the live world is the one on disk.
 */
final class BankScenario {
    private static final long PLAY_MILLIS = 5000;
    private static final List<String> ACCOUNTS = List.of("ann", "bob", "cy", "dee", "eve");

    private final Simulation simulation;
    private final BankGame game;
    private final Cluster cluster;
    private final BankAudit audit;
    private final List<Client> clients = new ArrayList<>();

    BankScenario(Simulation simulation, int nodes, boolean primary) {
        this.simulation = simulation;
        this.game = new BankGame(simulation, primary);
        this.cluster = new Cluster(simulation, nodes, JavaScripts.compile(game.handlers()));
        this.audit = new BankAudit(simulation, cluster.database, ACCOUNTS);
        cluster.afterCommit = audit::check;
    }

    void run() {
        ACCOUNTS.subList(1, ACCOUNTS.size()).forEach(account -> clients.add(new Client(account)));
        if (simulation.chance(20)) {
            // A second device, which takes the account over again and again.
            clients.add(new Client(ACCOUNTS.getLast()));
        }
        simulation.repeat(
                simulation.pick(List.of(20, 60)),
                PLAY_MILLIS,
                () -> simulation.pick(clients).act());
        Fault.runWith(EnumSet.allOf(Fault.class), PLAY_MILLIS, cluster, clients);
        clients.subList(ACCOUNTS.size() - 1, clients.size()).forEach(SimulatedClient::quit);
        clients.subList(ACCOUNTS.size() - 1, clients.size()).clear();
        // This account has only been sent gifts so far.
        clients.add(new Client(ACCOUNTS.getFirst()));
        simulation.runUntilSolved(this::difference);
    }

    /** The clients spread over the houses, so that together they see everything. */
    private @Nullable String difference() {
        for (int i = 0; i < clients.size(); i++) {
            Client client = clients.get(i);
            String house = BankGame.HOUSES.get(i % BankGame.HOUSES.size());
            if (!client.isOnline() || client.openRequests() > 0) {
                return client.account + " is offline, or waits for an answer";
            } else if (client.world().all("House").stream().noneMatch(seen -> seen.name.equals(house))) {
                var _ = client.send("Enter", house);
                return client.account + " is not in " + house;
            }
        }
        return audit.waitingGifts > 0
                ? audit.waitingGifts + " gifts are waiting"
                : clients.stream()
                        .map(Client::difference)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    private final class Client extends SimulatedClient {
        Client(String account) {
            super(cluster, account);
        }

        void act() {
            if (!isPlaying() || openRequests() > 3) {
                return;
            }
            List<ClientWorld.Seen> chests = world().all("Chest");
            String other = simulation.pick(ACCOUNTS);
            String house = simulation.pick(BankGame.HOUSES);
            int choice = simulation.random.nextInt(chests.isEmpty() ? 8 : 22);
            long chest = chests.isEmpty() ? 0 : simulation.pick(chests).id;
            var _ = switch (choice) {
                case 0, 1, 2 -> send("Enter", house);
                case 3, 4 -> told(send("Trade", other), account);
                case 5, 6 -> told(send("Give", other), account);
                case 7 -> told(send("Inspect", other), other);
                case 8, 9, 10 -> told(send("Loot", chest), chest);
                case 11, 12 -> told(send("Store", chest), chest);
                case 13, 14 -> send("Split", chest);
                case 15 -> send("Smash", chest);
                case 16, 17 -> send("Knock", chest);

                default -> send("Carry", chest, house);
            };
        }

        private CompletableFuture<?> told(CompletableFuture<@Nullable Object> version, Object holder) {
            return version.thenAccept(answer -> told(holder, (Integer) answer));
        }

        private void told(Object holder, int version) {
            simulation.check(
                    audit.versionOf(holder) >= version
                            || (game.smashed.contains(holder) && !audit.holders.containsKey(holder)),
                    () -> account + " was told of version " + version + " of " + holder + ", but the database has "
                            + audit.holders.get(holder));
        }

        @Override
        void onValue(ClientWorld.Seen object, String property) {
            if (property.equals("Version") && (object.family == Family.ENTITY || object.id == world().player)) {
                told(object.family == Family.ENTITY ? object.id : account, object.integer("Version"));
            }
        }

        @Override
        @Nullable
        Object onCall(String name, ClientWorld.@Nullable Seen object, @Nullable Object[] arguments) {
            told(arguments[0], (Integer) arguments[1]);
            return null;
        }

        @Nullable
        String difference() {
            Map<Object, BankAudit.Holder> seen = new HashMap<>();
            seen.put(
                    account, holder(RowFormat.ofPlayer(account), world().objects.get(world().player)));
            world().all("Chest")
                    .forEach(chest -> seen.put(
                            chest.id, holder(BankAudit.ownerOf(world().objects.get(chest.area).name), chest)));
            Set<String> owners = world().all("House").stream()
                    .map(house -> BankAudit.ownerOf(house.name))
                    .collect(Collectors.toSet());
            Map<Object, BankAudit.Holder> saved = new HashMap<>(audit.holders);
            saved.entrySet()
                    .removeIf(entry -> !entry.getKey().equals(account)
                            && !owners.contains(entry.getValue().owner()));
            return seen.equals(saved) ? null : account + " sees " + seen + ", but the database has " + saved;
        }

        private static BankAudit.Holder holder(String owner, ClientWorld.Seen object) {
            return new BankAudit.Holder(
                    owner,
                    object.integer("Gold"),
                    (List<?>) object.values.get("Items"),
                    object.integer("Version"),
                    object.integer("Knocks"));
        }
    }
}
