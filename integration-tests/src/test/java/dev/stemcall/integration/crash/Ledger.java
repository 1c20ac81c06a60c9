package dev.stemcall.integration.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.storage.Stores;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the database holds of the Market script: in players, in chests, and in gifts that are on their way. */
final class Ledger {
    private static final int ALL = 1_000_000;

    private final List<String> created = new ArrayList<>();
    private final List<Object> items = new ArrayList<>();
    private final Map<String, Integer> deals = new HashMap<>();
    private int gold;

    Ledger(Settings settings) {
        try (Store store = Stores.open(settings)) {
            SavedState saved = store.saved();
            for (String owner : saved.scan("", "", ALL).join()) {
                List<SavedState.Row> rows = saved.load(owner).join();
                if (rows.stream().anyMatch(row -> row.property().equals("$created"))) {
                    created.add(owner);
                    rows.forEach(row -> count(owner, row.property(), StoredValues.decode(row.value())));
                }
            }
            for (String account : saved.accountsWithCalls("", ALL).join()) {
                for (SavedState.Call gift : saved.pendingCalls(account, ALL).join()) {
                    ((Map<?, ?>) StoredValues.decode(gift.payload()))
                            .forEach((name, value) -> count(account, (String) name, value));
                }
            }
        }
    }

    private void count(String owner, String property, Object value) {
        switch (property) {
            case "Gold" -> gold += (Integer) value;
            case "Bag" -> items.addAll((List<?>) value);
            case "Deals" -> deals.put(owner, (Integer) value);
            default -> {}
        }
    }

    void assertWhole(Map<String, Integer> told) {
        assertThat(gold).as("all gold").isPositive().isEqualTo(100 * created.size());
        assertThat(items).containsExactlyInAnyOrderElementsOf(created);
        told.forEach((account, count) ->
                assertThat(deals.get("player:" + account)).as(account).isGreaterThanOrEqualTo(count));
    }

    @Override
    public String toString() {
        return gold + " gold, " + items.size() + " items, "
                + deals.values().stream().mapToInt(count -> count).sum() + " deals";
    }
}
