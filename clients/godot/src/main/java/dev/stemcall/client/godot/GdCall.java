package dev.stemcall.client.godot;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call as the templates see it, whether it is sent or received. */
final class GdCall {
    final String name;
    final String id;
    final boolean request;

    private final Call call;
    private final GdTypes types;
    private final List<String> arguments = new ArrayList<>();
    private final List<String> parameters = new ArrayList<>();
    private final List<String> leading = new ArrayList<>();
    private final @Nullable String resultClass;

    GdCall(Call call, String name, GdTypes types) {
        this.call = call;
        this.name = name;
        this.types = types;
        id = "0x%08x".formatted(call.id());
        request = call.request();
        resultClass = call.result() == null || call.target().reachesClients()
                ? null
                : types.claimClass(call.name() + "Result");
        GdNames locals = GdNames.forLocals();
        for (Field field : call.parameters()) {
            arguments.add(locals.claim(field.name()));
            parameters.add(arguments.getLast() + ": " + types.spell(field.type()));
        }
        if (call.relayable()) {
            leading.add(locals.claim("sender") + ": int");
        }
        String on = call.options().on();
        if (on != null) {
            leading.add(locals.claim("target") + ": " + types.className(on));
        }
    }

    String declaration() {
        return call.declaration();
    }

    boolean input() {
        return call.options().inputRate() > 0;
    }

    String parameters() {
        return String.join(", ", parameters);
    }

    String arguments() {
        return String.join(", ", arguments);
    }

    /** A relay's sender, then the addressed object, then the declared parameters. */
    String handlerParameters() {
        return Stream.concat(leading.stream(), parameters.stream()).collect(Collectors.joining(", "));
    }

    boolean hasResult() {
        return resultClass != null;
    }

    String resultClass() {
        return Objects.requireNonNullElse(resultClass, "StemcallResult");
    }

    String resultType() {
        return call.result() == null ? "void" : types.spell(call.result());
    }

    /** An enum's variable would otherwise start at 0, which may be no member. */
    String resultDefault() {
        return call.result() instanceof EnumType named ? " = " + types.zero(named) : "";
    }

    /** The arguments of {@code StemcallContract._call}. */
    String description() {
        CallOptions all = call.options();
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("request", request);
        options.put("result", quote(call.result()));
        options.put("handler", quote(call.target().reachesClients() ? name : null));
        options.put("on", quote(all.on()));
        options.put("relayable", call.relayable());
        options.put("max_bytes", (long) all.maxBytes());
        options.put("max_collection_size", (long) all.maxCollectionSize());
        options.put("timeout_msec", all.timeoutMillis());
        options.put("input_rate", (long) all.inputRate());
        options.values().removeAll(List.of(false, "", 0L));
        Map<String, Object> spelled = new LinkedHashMap<>();
        call.parameters().forEach(field -> spelled.put(field.name(), quote(field.type())));
        return id + ", " + quote(call.name()) + ", " + dictionary(spelled)
                + (options.isEmpty() ? "" : ", " + dictionary(options));
    }

    private static String dictionary(Map<String, Object> pairs) {
        return pairs.entrySet().stream()
                .map(pair -> quote(pair.getKey()) + ": " + pair.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }

    /** For names and types, which hold nothing that needs an escape. */
    private static String quote(@Nullable Object word) {
        return word == null ? "" : "\"" + word + "\"";
    }
}
