package dev.stemcall.client.csharp;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One call as the templates see it, whether it is sent or received. */
final class CallModel {
    record Argument(String declared, String name, String type, String read, String write) {}

    final String name;
    final String id;
    final String info;
    final boolean request;
    final List<Argument> arguments;
    final String stateParameter;
    final String sampleParameter;
    final String simulateParameter;
    final String replicaLocal;

    private final Call call;
    private final CSharpTypes types;
    private final List<Argument> leading = new ArrayList<>();

    CallModel(Call call, String name, CSharpTypes types) {
        this.call = call;
        this.name = name;
        this.types = types;
        id = "0x%08x".formatted(call.id());
        info = (call.target().reachesClients() ? "Client" : "Server") + call.name();
        request = call.request();
        CSharpNames locals = CSharpNames.forLocals();
        arguments = call.parameters().stream()
                .map(field -> argument(field, locals.claim(field.name())))
                .toList();
        stateParameter = locals.claim("state");
        sampleParameter = locals.claim("sample");
        simulateParameter = locals.claim("simulate");
        replicaLocal = locals.claim("replica");
        if (call.relayable()) {
            leading.add(new Argument("", locals.claim("sender"), "long", "incoming.Sender", ""));
        }
        String on = call.options().on();
        if (on != null) {
            String kind = types.name(on);
            leading.add(new Argument("", locals.claim("target"), kind, "incoming.Target<" + kind + ">()", ""));
        }
    }

    /** The chosen calls, as members of one class that has the reserved ones already. */
    static List<CallModel> named(Contract contract, CSharpTypes types, String reserved, Predicate<Call> chosen) {
        CSharpNames scope = CSharpNames.forMembers(reserved);
        return contract.calls().stream()
                .filter(chosen)
                .map(call -> new CallModel(call, scope.claim(call.name()), types))
                .toList();
    }

    private Argument argument(Field field, String local) {
        Type type = field.type();
        return new Argument(field.name(), local, types.spell(type), types.read(type), types.write(type, local));
    }

    String label() {
        return name.replace("@", "");
    }

    boolean input() {
        return call.options().inputRate() > 0;
    }

    String declaration() {
        return call.declaration();
    }

    String infoArguments() {
        CallOptions options = call.options();
        return id + ", \"" + call.name() + "\""
                + (request ? ", request: true" : "")
                + (call.addressed() ? ", addressed: true" : "")
                + (call.relayable() ? ", relayable: true" : "")
                + limit("maxBytes", options.maxBytes())
                + limit("maxCollectionSize", options.maxCollectionSize())
                + limit("timeoutMillis", options.timeoutMillis())
                + limit("inputRate", options.inputRate());
    }

    private static String limit(String name, long value) {
        return value == 0 ? "" : ", " + name + ": " + value;
    }

    String returns() {
        Type result = call.result();
        return !request ? "void" : result == null ? "Task" : "Task<" + types.spell(result) + ">";
    }

    String readResult() {
        return call.result() == null ? "" : ", " + types.reading(call.result(), 1);
    }

    String writeResult() {
        return call.result() == null ? "" : ", " + types.writing(call.result(), 1);
    }

    boolean hasArguments() {
        return !arguments.isEmpty();
    }

    String parameters() {
        return declare(arguments.stream());
    }

    /** What a handler gets before the arguments: a relay's sender, then the addressed object. */
    List<Argument> leading() {
        return leading;
    }

    String handlerParameters() {
        return declare(Stream.concat(leading.stream(), arguments.stream()));
    }

    String handlerArguments() {
        return Stream.concat(leading.stream(), arguments.stream())
                .map(Argument::name)
                .collect(Collectors.joining(", "));
    }

    private static String declare(Stream<Argument> parameters) {
        return parameters.map(each -> each.type() + " " + each.name()).collect(Collectors.joining(", "));
    }
}
