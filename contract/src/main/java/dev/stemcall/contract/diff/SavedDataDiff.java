package dev.stemcall.contract.diff;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.contract.model.Persist;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Signatures;
import java.util.Optional;

/** Says what a change of declarations does to the data that was saved under the older ones. */
final class SavedDataDiff {
    private SavedDataDiff() {}

    static void compare(Contract older, Contract newer, Changes changes) {
        for (Kind was : older.kinds()) {
            Kind is = newer.kind(was.name()).orElse(null);
            if (is != null && is.family() == was.family() && (is.persist() || !was.persist())) {
                was.properties().stream()
                        .filter(SavedDataDiff::saved)
                        .forEach(property -> property(property, is, changes));
            } else if (was.persist() || was.properties().stream().anyMatch(SavedDataDiff::saved)) {
                changes.migration(
                        "what was saved of the kind " + was.name() + " stays on disk, but is no longer loaded");
            }
        }
        for (Leaderboard was : older.leaderboards()) {
            Optional<Leaderboard> is = newer.leaderboards().stream()
                    .filter(board -> board.name().equals(was.name()))
                    .findFirst();
            if (is.isEmpty() || is.get().reset() != was.reset()) {
                changes.migration(
                        "the scores of the leaderboard " + was.name() + " stay on disk, but are no longer shown");
            } else if (is.get().operator() != was.operator() || is.get().lowest() != was.lowest()) {
                changes.migration("the scores of the leaderboard " + was.name()
                        + " were counted by its older rule, and are not counted again");
            }
        }
    }

    private static boolean saved(Property property) {
        return property.persist() != Persist.NONE;
    }

    private static void property(Property was, Kind kind, Changes changes) {
        String values = "saved values of " + was;
        Property is = kind.property(was.name()).filter(SavedDataDiff::saved).orElse(null);
        if (is == null) {
            changes.migration(values + " go to the migrate hook, and stay on disk until it deletes them");
            return;
        }
        Optional<String> misfit = TypeFit.misfit(was.type(), is.type());
        if (misfit.isPresent()) {
            changes.migration(values + " may not fit, because " + misfit.get()
                    + "; the migrate hook must handle those, or their load fails");
        } else if (!Signatures.spell(was.type()).equals(Signatures.spell(is.type()))) {
            changes.add(false, values + " are converted, and nothing is lost");
        }
    }
}
