package dev.stemcall.client.internal.generate;

import dev.stemcall.contract.generate.Smoothing;
import dev.stemcall.contract.json.ClientView;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Target;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;

/** What the templates read: a contract with every name and expression already in Java. */
final class JavaModel {
    record Member(String name, String declared, String number) {}

    record Enumeration(String name, String declared, List<Member> members) {}

    /** A record's field, a parameter or a property. */
    record Value(String name, String declared, String declaration, String type, String read, String write) {}

    record Structure(String name, String declared, List<Value> fields) {}

    /**
     * A call, on either side.
     *
     * @param converted its result: typed from {@code $answer} for a sender, and untyped from the handler's for a receiver
     */
    record Method(
            String name,
            String asyncName,
            String declared,
            String declaration,
            List<Value> parameters,
            boolean request,
            boolean answers,
            String type,
            String boxed,
            String converted) {}

    /** A property. {@code smoothType} is empty if it can't be smoothed, and the last two are expressions. */
    record Synced(Value value, String event, String key, String smoothType, String smooth, String predicted) {}

    /** An Input call, with the record that holds its arguments. */
    record Input(String name, String type, String declared, String declaration, List<Value> parameters) {}

    /** The names for real-time play. They are claimed last, so that a declared name keeps its spelling. */
    record Realtime(
            String smooth,
            String predicted,
            String smoothType,
            String predictedType,
            String stateType,
            List<Input> inputs) {}

    record ObjectKind(
            String name,
            String declared,
            boolean player,
            String face,
            List<Synced> properties,
            List<Method> sends,
            boolean hasSends,
            List<Method> relays,
            boolean hasRelays,
            Realtime realtime) {}

    final List<Enumeration> enums;
    final List<Structure> records;
    final List<ObjectKind> kinds;
    final List<Method> receives;

    private final Contract contract;
    private final JavaTypes types;
    private final JavaNames listenerNames = JavaNames.forMembers();

    JavaModel(Contract contract, Collection<String> reservedTypes) {
        this.contract = contract;
        this.types = new JavaTypes(reservedTypes);
        // The templates know the player's class by name, so it is named first.
        types.className(Kind.PLAYER);
        this.enums = contract.enums().stream().map(this::enumeration).toList();
        this.records =
                ClientView.allRecords(contract).stream().map(this::structure).toList();
        this.receives = contract.calls().stream()
                .filter(call -> call.target().reachesClients())
                .map(this::receive)
                .toList();
        contract.kinds().forEach(kind -> types.className(kind.name()));
        this.kinds = contract.kinds().stream().map(this::kind).toList();
    }

    private Enumeration enumeration(EnumType type) {
        JavaNames names = JavaNames.forMembers();
        List<Member> members = new ArrayList<>();
        type.members().forEach((name, number) -> members.add(new Member(names.claim(name), name, number.toString())));
        return new Enumeration(types.className(type.name()), type.name(), members);
    }

    private Structure structure(RecordType type) {
        return new Structure(
                types.className(type.name()),
                type.name(),
                values(type.fields(), JavaNames.forMembers(), "fields[%d]", "value.%s()"));
    }

    /** The patterns say where each value is: untyped by its index, and typed by its name. */
    private List<Value> values(List<Field> fields, JavaNames names, String untyped, String typed) {
        List<Value> values = new ArrayList<>();
        for (Field field : fields) {
            String name = names.claimLower(field.name());
            values.add(value(field, name, String.format(Locale.ROOT, untyped, values.size()), typed.formatted(name)));
        }
        return values;
    }

    private Value value(Field field, String name, String untyped, String typed) {
        Type type = field.type();
        return new Value(
                name,
                field.name(),
                field.toString(),
                types.spell(type),
                types.read(type, untyped),
                types.write(type, typed));
    }

    private List<Value> parameters(Call call, JavaNames names) {
        return values(call.parameters(), names, "call.argument(%d)", "%s");
    }

    private Method receive(Call call) {
        JavaNames names = JavaNames.forMembers();
        List<Value> parameters = parameters(call, names);
        String on = call.options().on();
        if (on != null) {
            String type = types.className(on);
            parameters.add(0, new Value(names.claimLower(on), on, on, type, "new " + type + "(call.target())", ""));
        }
        if (call.relayable()) {
            parameters.add(0, new Value(names.claim("sender"), "", "", "long", "call.sender()", ""));
        }
        String name = "on" + JavaNames.upperFirst(call.name());
        Type result = call.result();
        return method(call, name, listenerNames, parameters, result == null ? "answer" : types.write(result, "answer"));
    }

    private List<Method> sends(Kind kind, Predicate<Call> wanted) {
        JavaNames names = JavaNames.forMembers();
        return contract.calls().stream()
                .filter(wanted)
                .filter(call -> isSentFrom(kind, call))
                .map(call -> send(call, names))
                .toList();
    }

    private Method send(Call call, JavaNames names) {
        Type result = call.result();
        String converted = result == null ? "null" : types.read(result, "$answer");
        return method(
                call, JavaNames.lowerFirst(call.name()), names, parameters(call, JavaNames.forMembers()), converted);
    }

    private Method method(Call call, String name, JavaNames names, List<Value> parameters, String converted) {
        Type result = call.result();
        return new Method(
                names.claim(name),
                call.request() ? names.claim(name + "Async") : "",
                call.name(),
                call.declaration(),
                parameters,
                call.request(),
                result != null,
                result == null ? "void" : types.spell(result),
                result == null ? "Void" : types.boxed(result),
                converted);
    }

    private ObjectKind kind(Kind kind) {
        JavaNames names = JavaNames.forMembers(
                "untyped",
                "id",
                "kind",
                "alive",
                "name",
                "players",
                "entities",
                "areas",
                "area",
                "owner",
                "ownerId",
                "serverCall",
                "relay",
                "relayTo");
        List<Synced> properties =
                kind.properties().stream().map(it -> synced(it, names)).toList();
        List<Method> sends = sends(kind, call -> call.target() == Target.SERVER);
        List<Method> relays = sends(kind, Call::relayable);
        boolean player = kind.family() == Family.PLAYER;
        String face = player ? "GameObject" : kind.family() == Family.AREA ? "AnyArea" : "Entity";
        return new ObjectKind(
                types.className(kind.name()),
                kind.name(),
                player,
                face,
                properties,
                sends,
                player || !sends.isEmpty(),
                relays,
                player || !relays.isEmpty(),
                realtime(kind, names));
    }

    private Synced synced(Property property, JavaNames names) {
        Type type = property.type();
        String key = "(\"" + property.name() + "\")";
        Value value = value(
                new Field(type, property.name()), names.claimLower(property.name()), "untyped.get" + key, "value");
        String event = "on" + JavaNames.upperFirst(property.kind()) + JavaNames.upperFirst(property.name()) + "Changed";
        Type smoothed = type instanceof Scalar ? Scalar.FLOAT64 : type;
        return new Synced(
                value,
                listenerNames.claim(event),
                property.toString(),
                Smoothing.appliesTo(type) ? types.spell(smoothed) : "",
                types.read(smoothed, "untyped.smooth" + key),
                types.read(type, "untyped.predicted" + key));
    }

    private Realtime realtime(Kind kind, JavaNames names) {
        List<Input> inputs = contract.calls().stream()
                .filter(call -> call.options().inputRate() > 0 && isSentFrom(kind, call))
                .map(call -> new Input(
                        names.claim("control" + JavaNames.upperFirst(call.name())),
                        types.helperName(JavaNames.upperFirst(call.name()) + "Input"),
                        call.name(),
                        call.declaration(),
                        values(call.parameters(), JavaNames.forMembers(), "arguments.get(%d)", "input.%s()")))
                .toList();
        return new Realtime(
                names.claim("smooth"),
                names.claim("predicted"),
                types.helperName("Smooth"),
                types.helperName("Predicted"),
                types.helperName("State"),
                inputs);
    }

    private static boolean isSentFrom(Kind kind, Call call) {
        return kind.name().equals(Objects.requireNonNullElse(call.options().on(), Kind.PLAYER));
    }
}
