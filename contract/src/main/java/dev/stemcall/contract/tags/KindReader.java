package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.KindOptions;
import java.util.List;

/** Reads what follows a kind's name. A bad option is reported, and the kind stays in the contract. */
final class KindReader {
    private static final List<String> AREA_OPTIONS =
            List.of("Visible", "Primary", "Capacity", "ViewRadius", "SyncEvery", "CloseWhenEmpty", "Rejoin");
    private static final List<String> ENTITY_OPTIONS = List.of("OutlivesOwner", "Viewpoint", "Persist");

    private final Tag tag;
    private int capacity;
    private double viewRadius;
    private long syncEveryMillis;
    private long closeWhenEmptyMillis;
    private long rejoinMillis;

    private KindReader(Tag tag) {
        this.tag = tag;
    }

    static KindOptions read(Tag tag, Family family) {
        KindReader reader = new KindReader(tag);
        tag.attempt(() -> tag.options(family == Family.AREA ? AREA_OPTIONS : ENTITY_OPTIONS, reader::option));
        return new KindOptions(
                tag.has("Visible"),
                tag.has("Primary"),
                reader.capacity,
                reader.viewRadius,
                reader.syncEveryMillis,
                reader.closeWhenEmptyMillis,
                reader.rejoinMillis,
                tag.has("OutlivesOwner"),
                tag.has("Viewpoint"),
                tag.has("Persist"));
    }

    private void option(String option) {
        switch (option) {
            case "Capacity" -> capacity = (int) tag.number(option, 1, Integer.MAX_VALUE);
            case "ViewRadius" ->
                viewRadius = Literals.decimal(tag, option, "1e-9", "1e15").doubleValue();
            case "SyncEvery" -> syncEveryMillis = tag.millis(option);
            case "CloseWhenEmpty" -> closeWhenEmptyMillis = tag.millis(option);
            case "Rejoin" -> rejoinMillis = tag.millis(option);
            default -> {}
        }
    }
}
