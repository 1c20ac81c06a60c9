package dev.stemcall.contract.diff;

import dev.stemcall.contract.json.ClientView;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Signatures;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.contract.model.Target;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.contract.tags.TagWriter;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares two contracts. An instance serves one comparison, on the caller's thread. */
public final class ContractDiff {
    private final Changes changes = new Changes();

    /** The types in what a shipped client sends, and in what it receives. */
    private final Set<Type> sent;

    private final Set<Type> received;

    private ContractDiff(Contract older) {
        List<Type> out = new ArrayList<>();
        List<Type> in = new ArrayList<>();
        Contract shipped = ClientView.of(older);
        for (Call call : shipped.calls()) {
            List<Type> arguments = TypeGraph.typesOf(call.parameters());
            out.addAll(CallDiff.clientSends(call) ? arguments : List.of());
            in.addAll(call.target().reachesClients() ? arguments : List.of());
            Optional.ofNullable(call.result()).ifPresent((call.target() == Target.SERVER ? in : out)::add);
        }
        shipped.properties().forEach(property -> in.add(property.type()));
        sent = TypeGraph.reachable(out);
        received = TypeGraph.reachable(in);
    }

    /** Every change, those that break a shipped client first. */
    public static List<Change> between(Contract older, Contract newer) {
        ContractDiff diff = new ContractDiff(older);
        renumbered(older, newer, diff.changes);
        diff.calls(older, newer);
        diff.types(older, newer);
        diff.world(older, newer);
        diff.services(older, newer);
        SavedDataDiff.compare(older, newer, diff.changes);
        return diff.changes.sorted();
    }

    /** Only the enum members whose number has changed. No call id shows that, so old clients would misread them. */
    public static List<Change> renumbered(Contract older, Contract newer) {
        Changes changes = new Changes();
        renumbered(older, newer, changes);
        return changes.sorted();
    }

    private static void renumbered(Contract older, Contract newer, Changes changes) {
        Map<String, Map<String, Long>> enums =
                newer.enums().stream().collect(Collectors.toMap(EnumType::name, EnumType::members));
        for (EnumType was : older.enums()) {
            Map<String, Long> now = enums.getOrDefault(was.name(), Map.of());
            was.members()
                    .forEach((member, number) -> changes.setting(
                            true, "the number of " + was + "." + member, number, now.getOrDefault(member, number)));
        }
    }

    private void calls(Contract older, Contract newer) {
        changes.compare(
                older.calls(),
                newer.calls(),
                CallDiff::name,
                call -> call.target() != Target.NODE,
                (was, is) -> CallDiff.compare(was, is, changes));
    }

    private void types(Contract older, Contract newer) {
        // A type can't go without changing the calls and properties that used it, and those carry the verdict.
        changes.compare(older.enums(), newer.enums(), type -> "enum " + type, type -> false, this::members);
        changes.compare(older.records(), newer.records(), type -> "record " + type, type -> false, (was, is) -> {
            boolean otherFields = !was.fields().toString().equals(is.fields().toString());
            changes.setting(otherFields && shipped(was), "record " + was, TagWriter.of(was), TagWriter.of(is));
        });
        changes.compare(older.hstrings(), newer.hstrings(), TagWriter::hstring, text -> true, (was, is) -> {});
    }

    private void members(EnumType was, EnumType is) {
        changes.setting(shipped(was), "the integer type of enum " + was, was.base(), is.base());
        changes.compare(
                was.members().entrySet(),
                is.members().entrySet(),
                member -> "member " + was + "." + member.getKey(),
                member -> sent.contains(was) || (received.contains(was) && is.member(member.getValue()) != null),
                (before, after) -> {});
    }

    private void world(Contract older, Contract newer) {
        changes.compare(
                older.kinds(),
                newer.kinds(),
                kind -> "kind " + kind.name(),
                kind -> true,
                (was, is) -> changes.setting(
                        was.family() != is.family(), "kind " + was.name(), TagWriter.of(was), TagWriter.of(is)));
        changes.compare(
                older.properties(),
                newer.properties(),
                it -> "property " + it,
                it -> it.sync() != Sync.NONE,
                this::property);
        changes.declarations(older.timers(), newer.timers(), timer -> "timer " + timer.name(), TagWriter::of);
    }

    private void services(Contract older, Contract newer) {
        changes.declarations(older.queues(), newer.queues(), queue -> "queue " + queue.name(), TagWriter::of);
        changes.declarations(
                older.leaderboards(), newer.leaderboards(), board -> "leaderboard " + board.name(), TagWriter::of);
        changes.compare(
                older.routes(),
                newer.routes(),
                route -> "route " + route.method() + " " + route.path().replaceAll(":\\w+", "*"),
                route -> true,
                (was, is) -> changes.setting(
                        is.maxBytes() < was.maxBytes() || is.maxRate() < was.maxRate(),
                        "route " + was.name(),
                        TagWriter.of(was),
                        TagWriter.of(is)));
    }

    private void property(Property was, Property is) {
        changes.setting(
                was.sync() != Sync.NONE,
                "the type of property " + was,
                Signatures.spell(was.type()),
                Signatures.spell(is.type()));
        changes.setting(
                is.sync().compareTo(was.sync()) < 0, "Sync of property " + was, label(was.sync()), label(is.sync()));
        // The rest of the tag. Its type and Sync are made equal, because they are reported above.
        Property rest = new Property(is.id(), is.kind(), is.name(), was.type(), was.sync(), is.options(), is.origin());
        if (!TagWriter.of(was).equals(TagWriter.of(rest))) {
            changes.setting(false, "property " + was, TagWriter.of(was), TagWriter.of(is));
        }
    }

    private boolean shipped(Type type) {
        return sent.contains(type) || received.contains(type);
    }

    private static String label(Sync sync) {
        return sync.name().toLowerCase(Locale.ROOT);
    }
}
