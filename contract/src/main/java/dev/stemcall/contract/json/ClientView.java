package dev.stemcall.contract.json;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.KindOptions;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.PropertyOptions;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.contract.model.Target;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Filters a contract down to what a client may know. */
public final class ClientView {
    private ClientView() {}

    /**
     * The contract without Node calls, unsynced properties, the types that only those use, timers, file names and the
     * options that matter to the host alone.
     */
    public static Contract of(Contract contract) {
        List<Call> calls = contract.calls().stream()
                .filter(call -> call.target() != Target.NODE)
                .map(ClientView::of)
                .toList();
        List<Kind> kinds = contract.kinds().stream().map(ClientView::of).toList();
        Set<Type> used = used(contract.calls(), contract.kinds());
        List<Type> unused = Stream.<Type>concat(contract.enums().stream(), contract.records().stream())
                .filter(type -> !used.contains(type))
                .toList();
        Set<Type> shown = new HashSet<>(used(calls, kinds));
        shown.addAll(TypeGraph.reachable(unused));
        return Contract.forClients(
                contract.enums().stream().filter(shown::contains).toList(),
                contract.records().stream().filter(shown::contains).toList(),
                calls,
                kinds,
                contract.hstrings());
    }

    /** The built-in structs that the contract uses, then its own records. */
    public static List<RecordType> allRecords(Contract contract) {
        Set<Type> used = new HashSet<>(used(contract.calls(), contract.kinds()));
        used.addAll(TypeGraph.reachable(contract.records()));
        return Stream.concat(RecordType.BUILT_IN.stream().filter(used::contains), contract.records().stream())
                .toList();
    }

    private static Set<Type> used(List<Call> calls, List<Kind> kinds) {
        return TypeGraph.reachable(Stream.concat(
                        calls.stream().flatMap(call -> TypeGraph.typesOf(call).stream()),
                        kinds.stream()
                                .flatMap(kind -> kind.properties().stream())
                                .map(Property::type))
                .toList());
    }

    private static Call of(Call call) {
        CallOptions all = call.options();
        CallOptions shown = new CallOptions(
                all.maxBytes(),
                all.maxCollectionSize(),
                all.maxRate(),
                all.role(),
                all.on(),
                all.anyViewer(),
                all.relay(),
                false,
                all.timeoutMillis(),
                all.inputRate());
        return call.with(shown, Origin.NONE);
    }

    private static Kind of(Kind kind) {
        List<Property> synced = kind.properties().stream()
                .filter(property -> property.sync() != Sync.NONE)
                .map(it -> new Property(
                        it.id(),
                        it.kind(),
                        it.name(),
                        it.type(),
                        it.sync(),
                        PropertyOptions.history(it.historyMillis()),
                        Origin.NONE))
                .toList();
        return new Kind(kind.name(), kind.family(), KindOptions.visibleIf(kind.visible()), synced, Origin.NONE);
    }
}
