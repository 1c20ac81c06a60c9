package dev.stemcall.graaljs;

import dev.stemcall.graaljs.intrinsics.Intrinsics;
import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.Member;
import dev.stemcall.host.api.model.Overload;
import dev.stemcall.host.api.model.Route;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.host.api.model.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells api.js which members each type of the API has, and runs them. */
final class ApiOperations {
    /** A member, with the packing of each overload's result. */
    record Binding(Member member, List<TypePacker> results) {
        @Nullable
        Object read(Object receiver) {
            return results.getFirst().pack(member.read(receiver));
        }

        @Nullable
        Object call(Object receiver, @Nullable Object[] arguments) {
            Overload overload = member.select(arguments);
            return results.get(member.overloads().indexOf(overload)).pack(overload.invoke(receiver, arguments));
        }
    }

    private ApiOperations() {}

    static void addTo(Operations operations, BaseHost host, ApiResults results) {
        operations.add("api.host", () -> Packer.array(List.of(host, ScriptApi.HOST), TypePacker.AS_IT_IS));
        operations.add(
                "api.members",
                type -> Packer.array(
                        ((ApiType) type).members(),
                        member -> describe((Member) Objects.requireNonNull(member), results)));
        operations.add("api.attacher", Intrinsics::attacher);
        operations.add(
                "api.listGetter",
                (binding, index) -> Intrinsics.listGetter(((Binding) binding).member, (Integer) index));
        operations.add("api.read", (binding, receiver) -> ((Binding) binding).read(receiver));
        operations.addAction(
                "api.write", (binding, receiver, value) -> ((Binding) binding).member.write(receiver, value));
    }

    /** The Member of api.js. */
    private static Object describe(Member member, ApiResults results) {
        int dataPlaces = 0;
        for (int place = 0; place < Bridge.SLOTS; place++) {
            dataPlaces |= member.takesDataAt(place) ? 1 << place : 0;
        }
        Route route = member.type() instanceof ValueType.Calls calls ? calls.route() : null;
        List<TypePacker> packings = member.overloads().stream()
                .map(overload -> results.of(member, overload))
                .toList();
        return Packer.array(
                Arrays.asList(
                        new Binding(member, packings),
                        member.name(),
                        !member.isProperty()
                                ? "method"
                                : member.setter() != null
                                        ? "variable"
                                        : member.isConstant() ? "constant" : member.isObjectList() ? "list" : "getter",
                        dataPlaces,
                        member.isFrozen(),
                        route == null ? "" : route.name(),
                        route == null ? "" : route.toString()),
                TypePacker.AS_IT_IS);
    }
}
