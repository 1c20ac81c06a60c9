package dev.stemcall.client.typescript;

import dev.stemcall.contract.generate.Identifiers;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A call as a TypeScript method, on the side that sends it or the side that handles it. */
final class Methods {
    /** @param tag the declaration with its limits, for a comment */
    record Method(String tag, String signature) {}

    /** Every object has these, so one without such a handler must still fit the handler's type. */
    private static final Set<String> INHERITED = Identifiers.words(
            "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf");

    private final Spelling spelling;

    Methods(Spelling spelling) {
        this.spelling = spelling;
    }

    Method send(Call call) {
        Type result = call.result();
        String answer =
                !call.request() ? "void" : "Promise<" + (result == null ? "void" : spelling.received(result)) + ">";
        return method(call, "", parameters(call, spelling::sent), answer);
    }

    /** The overload of {@code control} for an Input call. */
    String control(Call call, String stateType) {
        List<String> simulated = new ArrayList<>(parameters(call, spelling::received));
        simulated.addFirst(Spelling.free("state", names(call)) + ": " + stateType);
        return "control(call: %s, sample: () => [%s] | null, simulate: (%s) => unknown): api.Control"
                .formatted(
                        Spelling.quote(call.name()),
                        String.join(", ", parameters(call, spelling::sent)),
                        String.join(", ", simulated));
    }

    Method handler(Call call) {
        List<String> parameters = new ArrayList<>();
        String kind = call.options().on();
        if (call.relayable()) {
            parameters.add(Spelling.free("sender", names(call)) + ": number");
        }
        if (kind != null) {
            parameters.add(Spelling.free("target", names(call)) + ": " + spelling.typeName(kind));
        }
        parameters.addAll(parameters(call, spelling::received));
        Type result = call.result();
        String answer = result == null ? "unknown" : "api.Answer<" + spelling.sent(result) + ">";
        if (INHERITED.contains(call.name())) {
            String either = "%1$s?: ((%2$s) => %3$s) | Object[\"%1$s\"]"
                    .formatted(call.name(), String.join(", ", parameters), answer);
            return new Method(tag(call), either);
        }
        return method(call, "?", parameters, answer);
    }

    private static Method method(Call call, String optional, List<String> parameters, String result) {
        String name = Spelling.methodName(call.name());
        return new Method(tag(call), name + optional + "(" + String.join(", ", parameters) + "): " + result);
    }

    private static List<String> parameters(Call call, Function<Type, String> spell) {
        return call.parameters().stream()
                .map(field -> Spelling.parameterName(field.name(), names(call)) + ": " + spell.apply(field.type()))
                .toList();
    }

    private static Set<String> names(Call call) {
        return call.parameters().stream().map(Field::name).collect(Collectors.toSet());
    }

    private static String tag(Call call) {
        CallOptions options = call.options();
        StringJoiner tag = new StringJoiner(" ").add(call.declaration());
        option(tag, "MaxBytes", options.maxBytes());
        option(tag, "MaxCollectionSize", options.maxCollectionSize());
        option(tag, "MaxRate", options.maxRate());
        if (options.role() != null) {
            tag.add("Role " + options.role().replace("*/", "*\\/"));
        }
        return tag.toString();
    }

    private static void option(StringJoiner tag, String name, int limit) {
        if (limit > 0) {
            tag.add(name + " " + limit);
        }
    }
}
