package dev.stemcall.contract.diff;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.contract.model.Persist;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Signatures;
import dev.stemcall.contract.model.Target;
import dev.stemcall.wire.RecordType;
import java.util.Objects;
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
        if (older.properties().stream()
                .anyMatch(property -> saved(property) && property.kind().equals(Kind.PLAYER))) {
            older.calls().stream()
                    .filter(call -> isOnPlayer(call) && !call.request())
                    .forEach(call -> durableCall(call, newer, changes));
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

    private static boolean isOnPlayer(Call call) {
        return call.target() == Target.NODE && Kind.PLAYER.equals(call.options().on());
    }

    /** Such a call is saved by its name, with its arguments by theirs. */
    private static void durableCall(Call was, Contract newer, Changes changes) {
        String waiting = "durable calls of " + was.name() + " that still wait";
        Call is = newer.call(Target.NODE, was.name())
                .filter(SavedDataDiff::isOnPlayer)
                .orElse(null);
        Optional<String> misfit = is == null
                ? Optional.of("it is no longer declared On Player")
                : TypeCompatibility.misfit(parameters(was), parameters(is));
        if (misfit.isPresent()) {
            changes.migration(waiting + " may fail, because " + misfit.get()
                    + "; those stay on disk until a reload lets them run");
        } else if (Objects.requireNonNull(is).id() != was.id()) {
            changes.add(false, waiting + " are converted, and nothing is lost");
        }
    }

    private static RecordType parameters(Call call) {
        return new RecordType(call.name(), false).define(call.parameters());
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
        Optional<String> misfit = TypeCompatibility.misfit(was.type(), is.type());
        if (misfit.isPresent()) {
            changes.migration(values + " may not fit, because " + misfit.get()
                    + "; the migrate hook must handle those, or their load fails");
        } else if (!Signatures.spell(was.type()).equals(Signatures.spell(is.type()))) {
            changes.add(false, values + " are converted, and nothing is lost");
        }
    }
}
