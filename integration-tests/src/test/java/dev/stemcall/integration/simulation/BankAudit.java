package dev.stemcall.integration.simulation;

import dev.stemcall.host.persistence.RowFormat;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.storage.memory.MemoryDatabase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads what {@link BankGame} has on disk, and checks that it is all there, and that nothing has gone back to an older version. */
final class BankAudit {
    /** A player or a chest. */
    record Holder(String owner, int gold, List<?> items, int version, int knocks) {}

    /** Players by account, and chests by id. */
    Map<Object, Holder> holders = Map.of();

    int waitingGifts;
    private final Simulation simulation;
    private final SavedState disk;
    private final List<String> accounts;

    BankAudit(Simulation simulation, MemoryDatabase database, List<String> accounts) {
        this.simulation = simulation;
        this.disk = database.open().saved();
        this.accounts = accounts;
    }

    static String ownerOf(String house) {
        return RowFormat.AREAS + "House:" + house;
    }

    void check() {
        Map<Object, Holder> now = new LinkedHashMap<>();
        List<String> created = new ArrayList<>();
        List<Holder> gifts = new ArrayList<>();
        for (String account : accounts) {
            read(RowFormat.ofPlayer(account), account, now, created);
            for (SavedState.Call call :
                    disk.pendingCalls(account, Integer.MAX_VALUE).join()) {
                Map<?, ?> gift = (Map<?, ?>) StoredValues.decode(call.payload());
                gifts.add(
                        new Holder(account, ((Number) gift.get("gold")).intValue(), (List<?>) gift.get("items"), 0, 0));
            }
        }
        BankGame.HOUSES.forEach(house -> read(ownerOf(house), house, now, created));
        if (!now.equals(holders) || gifts.size() != waitingGifts) {
            simulation.trace(() -> "the database has " + now + " and the gifts " + gifts);
        }
        checkTotals(Stream.concat(now.values().stream(), gifts.stream()).toList(), created);
        now.forEach((key, holder) -> simulation.check(
                holder.version() >= versionOf(key),
                () -> key + " went back to " + holder + " from " + holders.get(key)));
        holders = now;
        waitingGifts = gifts.size();
    }

    int versionOf(Object key) {
        return holders.containsKey(key) ? holders.get(key).version() : 0;
    }

    private void checkTotals(List<Holder> all, List<String> created) {
        int gold = all.stream().mapToInt(Holder::gold).sum();
        List<String> items = all.stream()
                .flatMap(holder -> holder.items().stream())
                .map(String::valueOf)
                .sorted()
                .toList();
        List<String> made = created.stream()
                .flatMap(owner -> BankGame.startingItems(owner).stream())
                .sorted()
                .toList();
        simulation.check(
                gold == created.size() * BankGame.STARTING_GOLD && items.equals(made),
                () -> "the database has " + gold + " gold and " + items + " from " + created);
    }

    private void read(String owner, String name, Map<Object, Holder> into, List<String> created) {
        Map<Long, Map<String, Object>> objects = new TreeMap<>();
        for (SavedState.Row row : disk.load(owner).join()) {
            objects.computeIfAbsent(row.entity(), _ -> new HashMap<>())
                    .put(row.property(), StoredValues.decode(row.value()));
        }
        objects.forEach((id, rows) -> {
            if (rows.containsKey("$created")) {
                created.add(name);
            }
            if (rows.containsKey("Version")) {
                Holder holder = new Holder(
                        owner,
                        ((Number) rows.getOrDefault("Gold", 0)).intValue(),
                        (List<?>) rows.getOrDefault("Items", List.of()),
                        ((Number) rows.get("Version")).intValue(),
                        ((Number) rows.getOrDefault("Knocks", 0)).intValue());
                simulation.check(
                        into.put(id == 0 ? name : id, holder) == null, () -> "chest " + id + " is saved twice");
            }
        });
    }
}
