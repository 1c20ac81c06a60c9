package dev.stemcall.host.backend;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.HttpRoute;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Timer;
import dev.stemcall.host.api.HttpRequest;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a handler takes and gives.
 *
 * @param result null if what the handler returns is ignored; {@code any} where it has no declared type
 */
public record Signature(
        Section section,
        String name,
        List<Parameter> parameters,
        @Nullable Type result) {
    /** The handler of a call in one section: server, client, node or relay. */
    public static Signature of(Section section, Call call, Contract contract) {
        List<Parameter> parameters = new ArrayList<>();
        if (section == Section.SERVER || section == Section.RELAY) {
            parameters.add(handle(Kind.PLAYER, unused("player", call), contract));
        } else if (call.relayable()) {
            parameters.add(new Parameter.Value(Scalar.IDENT, unused("sender", call)));
        }
        String on = call.options().on();
        if (on != null) {
            parameters.add(handle(on, unused(lowerFirst(on), call), contract));
        }
        call.parameters().forEach(field -> parameters.add(new Parameter.Value(field.type(), field.name())));
        return new Signature(section, call.name(), parameters, section == Section.RELAY ? Scalar.BOOL : call.result());
    }

    public static Signature of(Timer timer, Contract contract) {
        Parameter seconds = new Parameter.Value(Scalar.FLOAT64, "seconds");
        String on = timer.on();
        List<Parameter> parameters =
                on == null ? List.of(seconds) : List.of(handle(on, lowerFirst(on), contract), seconds);
        return new Signature(Section.TIMERS, timer.name(), parameters, null);
    }

    public static Signature of(HttpRoute route) {
        Parameter request = new Parameter.Api(ValueType.of(HttpRequest.class), "request");
        return new Signature(Section.HTTP, route.name(), List.of(request), Scalar.ANY);
    }

    /** The sections in which a call must have a handler. */
    public static List<Section> sectionsOf(Call call) {
        return switch (call.target()) {
            case SERVER -> List.of(Section.SERVER);
            case CLIENT -> List.of(Section.CLIENT);
            case NODE -> List.of(Section.NODE);
            case ALL -> List.of(Section.NODE, Section.CLIENT);
        };
    }

    /** The same, for a handler that leaves out trailing parameters. */
    public Signature first(int count) {
        return new Signature(section, name, parameters.subList(0, count), result);
    }

    private static Parameter handle(String kind, String name, Contract contract) {
        return new Parameter.Handle(contract.kind(kind).map(Kind::family).orElse(null), kind, name);
    }

    private static String lowerFirst(String name) {
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    private static String unused(String name, Call call) {
        return call.parameters().stream().anyMatch(field -> field.name().equals(name))
                ? unused(name + "_", call)
                : name;
    }
}
