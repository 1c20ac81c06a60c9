package dev.stemcall.groovy.types;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.api.model.Route;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.RecordType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The template's view of the classes behind {@code ClientCall} and the like. */
final class SenderModels {
    /** Each record may be a map instead. Past this many, they must be all records or all maps. */
    private static final int MAX_MIXED_RECORDS = 3;

    record Sender(String name, String base, List<Method> methods) {}

    /** One overload of a call. Its index is the call's place in the contract. */
    record Method(boolean request, String result, String name, String parameters, int index, String arguments) {}

    private final Contract contract;
    private final IdentityHashMap<Call, Integer> indexes = new IdentityHashMap<>();

    SenderModels(Contract contract) {
        this.contract = contract;
        contract.calls().forEach(call -> indexes.put(call, indexes.size()));
    }

    List<Sender> all() {
        List<Sender> senders = new ArrayList<>();
        for (Route route : Route.values()) {
            senders.add(sender(
                    CallClasses.name(route, null, contract),
                    "dev.stemcall.groovy.api.Sender",
                    route.addressed(null, contract)));
            for (Kind kind : contract.kinds()) {
                List<Call> calls = route.addressed(kind.name(), contract);
                if (!calls.isEmpty()) {
                    senders.add(sender(
                            CallClasses.name(route, kind, contract),
                            CallClasses.inherited(route, kind, contract),
                            calls));
                }
            }
        }
        return senders;
    }

    private Sender sender(String name, String base, List<Call> calls) {
        return new Sender(name, base, calls.stream().flatMap(this::overloads).toList());
    }

    private Stream<Method> overloads(Call call) {
        List<Field> records = call.parameters().stream()
                .filter(field -> field.type() instanceof RecordType)
                .toList();
        if (records.size() > MAX_MIXED_RECORDS) {
            return Stream.of(method(call, _ -> false), method(call, records::contains));
        }
        return IntStream.range(0, 1 << records.size())
                .mapToObj(maps ->
                        method(call, field -> records.contains(field) && (maps >> records.indexOf(field) & 1) == 1));
    }

    private Method method(Call call, Predicate<Field> asMap) {
        return new Method(
                call.request(),
                call.result() == null ? "java.lang.Void" : TypeNames.boxed(call.result()),
                Names.method(call.name(), call.parameters().size()),
                TypeSources.list(
                        call.parameters(),
                        field -> (asMap.test(field) ? "Map" : TypeNames.taken(field.type())) + " "
                                + Names.variable(field.name())),
                Objects.requireNonNull(indexes.get(call)),
                TypeSources.list(call.parameters(), field -> Names.variable(field.name())));
    }
}
