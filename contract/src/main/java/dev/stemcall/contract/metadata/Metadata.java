package dev.stemcall.contract.metadata;

import dev.stemcall.contract.json.ClientView;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.tags.Declaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One side's part of a contract.
 *
 * @param version of the format that it is written in
 * @param bindings by call id, for each call of the contract
 */
public record Metadata(int version, BakedSide side, Contract contract, Map<Integer, Binding> bindings) {
    /** The server gets the whole contract; a client gets its {@link ClientView}, with the calls' files. */
    public static Metadata bake(BakedSide side, Contract whole, Function<Call, Binding> binding) {
        Map<Integer, Call> declared = whole.calls().stream().collect(Collectors.toMap(Call::id, call -> call));
        Contract part = side == BakedSide.SERVER ? whole : ClientView.of(whole);
        List<Call> calls = new ArrayList<>();
        Map<Integer, Binding> bindings = new HashMap<>();
        for (Call call : part.calls()) {
            Call original = Objects.requireNonNull(declared.get(call.id()));
            calls.add(call.with(call.options(), original.origin()));
            bindings.put(call.id(), binding.apply(original).on(side));
        }
        return new Metadata(MetadataFormat.VERSION, side, part.with(calls), Map.copyOf(bindings));
    }

    public Binding binding(Call call) {
        return Objects.requireNonNull(bindings.get(call.id()));
    }

    /** Everything but the calls. */
    public List<Declaration> definitions() {
        return Stream.of(Declaration.types(contract), Declaration.world(contract), Declaration.services(contract))
                .flatMap(List::stream)
                .toList();
    }
}
