package dev.stemcall.client.csharp;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One kind of object as the templates see it. */
final class KindModel {
    record Caller(String className, List<CallModel> calls) {}

    /** A built-in member, and the nested struct that it gives. */
    record View(String member, String struct) {}

    record Input(CallModel call, String sampler, String simulator) {}

    private static final String OF_WORLD_OBJECTS = """
             Alive Area Areas Changed Contents Entities Id Kind Members Name OnChanged OnVanished Owner OwnerId Players
             Relay RelayCaller Route ServerCall ServerCaller SyncReplica Vanished World
            """;

    final String declared;
    final String name;
    final String family;
    final String header;
    final List<PropertyModel> properties = new ArrayList<>();
    final List<PropertyModel> smoothed;
    final List<Caller> callers;
    final List<Input> inputs;
    final boolean hasServerCalls;
    final boolean hasRelays;
    final View smooth;
    final View predicted;
    final View control;
    final String state;

    KindModel(Contract contract, Kind kind, CSharpTypes types) {
        declared = kind.name();
        name = types.name(declared);
        family = switch (kind.family()) {
            case PLAYER -> "Player";
            case AREA -> "Area";
            case ENTITY -> "Entity";
        };
        header = declared.equals(Kind.PLAYER) ? "partial class Player" : "class " + name + " : World" + family;
        CSharpNames scope = CSharpNames.forMembers(name + OF_WORLD_OBJECTS);
        for (Property property : kind.properties()) {
            properties.add(new PropertyModel(property, properties.size(), scope.claim(property.name()), types));
        }
        smoothed = properties.stream().filter(PropertyModel::smoothed).toList();
        Predicate<Call> here = call ->
                Objects.requireNonNullElse(call.options().on(), Kind.PLAYER).equals(kind.name());
        List<CallModel> toServer = CallModel.named(
                contract, types, "ServerCaller route", here.and(call -> call.target() == Target.SERVER));
        List<CallModel> relays = CallModel.named(contract, types, "RelayCaller route", here.and(Call::relayable));
        hasServerCalls = !toServer.isEmpty();
        hasRelays = !relays.isEmpty();
        callers = Stream.of(new Caller("ServerCaller", toServer), new Caller("RelayCaller", relays))
                .filter(caller -> !caller.calls().isEmpty())
                .toList();

        // These names are claimed last, so that a declared one wins.
        CSharpNames nested = CSharpNames.forMembers(Stream.concat(
                        properties.stream().map(property -> property.name),
                        toServer.stream().map(call -> call.name))
                .collect(Collectors.joining(" ", types.allNames() + " ", "")));
        smooth = new View(scope.claim("Smooth"), nested.claim("SmoothView"));
        predicted = new View(scope.claim("Predicted"), nested.claim("PredictedView"));
        control = new View(scope.claim("Control"), nested.claim("Controller"));
        state = nested.claim("PredictedState");
        inputs = toServer.stream()
                .filter(CallModel::input)
                .map(call -> new Input(
                        call, nested.claim(call.label() + "Sampler"), nested.claim(call.label() + "Simulator")))
                .toList();
    }

    boolean hasSmoothed() {
        return !smoothed.isEmpty();
    }

    boolean hasInputs() {
        return !inputs.isEmpty();
    }
}
