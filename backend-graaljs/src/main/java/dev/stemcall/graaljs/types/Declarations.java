package dev.stemcall.graaljs.types;

import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills the template of {@code stemcall.d.ts} from a contract. */
public final class Declarations {
    private static final List<Section> DECLARED_SECTIONS = List.of(
            Section.SERVER,
            Section.CLIENT,
            Section.NODE,
            Section.RELAY,
            Section.HTTP,
            Section.TIMERS,
            Section.ON,
            Section.ON_CLIENT);

    private final Contract contract;

    private Declarations(Contract contract) {
        this.contract = contract;
    }

    public static Map<String, String> files(Contract contract) {
        return Map.of(
                "stemcall.d.ts",
                Templates.render(Declarations.class, "stemcall.mustache", new Declarations(contract).model()));
    }

    private Map<String, Object> model() {
        return Map.of(
                "api",
                ApiDeclarations.interfaces(contract),
                "enums",
                each(contract.enums(), Declarations::enumeration),
                "records",
                each(
                        Stream.concat(RecordType.BUILT_IN.stream(), contract.records().stream())
                                .toList(),
                        Declarations::record),
                "kinds",
                each(contract.kinds(), this::kind),
                "callObjects",
                callObjects(null),
                "sections",
                each(
                        DECLARED_SECTIONS,
                        section -> Map.of(
                                "key",
                                section,
                                "handlers",
                                signatures(section).map(this::handler).toList())));
    }

    private static Object enumeration(EnumType type) {
        return Map.of(
                "type",
                TypeNames.received(type),
                "members",
                List.copyOf(type.members().keySet()));
    }

    private static Object record(RecordType type) {
        return Map.of(
                "type", TypeNames.received(type),
                "sentType", TypeNames.sent(type),
                "fields", each(type.fields(), field -> value(field.name(), field.type(), field.hasDefault())));
    }

    private Object kind(Kind kind) {
        return Map.of(
                "name",
                kind.name(),
                "type",
                TypeNames.identifier(kind.name()),
                "base",
                ApiDeclarations.base(kind),
                "isArea",
                kind.family() == Family.AREA,
                "isEntity",
                kind.family() == Family.ENTITY,
                "properties",
                each(kind.properties(), property -> value(property.name(), property.type(), true)),
                "history",
                each(
                        kind.properties().stream()
                                .filter(property -> property.historyMillis() > 0)
                                .toList(),
                        property -> value(property.name(), property.type(), true)),
                "callObjects",
                callObjects(kind.name()));
    }

    private static Object value(String name, Type type, boolean hasDefault) {
        return Map.of(
                "name", name,
                "received", TypeNames.received(type),
                "sent", TypeNames.sent(type),
                "held", TypeNames.held(type),
                "optional", hasDefault || type instanceof NullableType);
    }

    /** The calls that are addressed to a kind, or to nothing, by the object that sends them. */
    private List<Object> callObjects(@Nullable String on) {
        List<Call> calls = contract.calls().stream()
                .filter(call -> Objects.equals(call.options().on(), on))
                .toList();
        List<Object> objects = new ArrayList<>();
        for (Target target : Target.values()) {
            objects.add(callObject(target + "Call", calls.stream().filter(call -> call.target() == target)));
        }
        objects.add(callObject("RelayCall", calls.stream().filter(Call::relayable)));
        return objects;
    }

    private static Object callObject(String sort, Stream<Call> calls) {
        return Map.of("sort", sort, "calls", calls.map(Declarations::sender).toList());
    }

    private static Object sender(Call call) {
        String answer = call.result() == null ? "void" : TypeNames.received(call.result());
        return Map.of(
                "name", call.name(),
                "parameters",
                        parameters(call.parameters().stream()
                                .map(field -> parameter(field.name(), TypeNames.sent(field.type())))),
                "result", call.request() ? "$Promise<" + answer + ">" : "void");
    }

    private Stream<Signature> signatures(Section section) {
        return switch (section) {
            case TIMERS -> contract.timers().stream().map(timer -> Signature.of(timer, contract));
            case HTTP -> contract.routes().stream().map(Signature::of);
            case ON, ON_CLIENT ->
                Arrays.stream(Hook.values()).map(Hook::signature).filter(hook -> hook.section() == section);
            default ->
                contract.calls().stream()
                        .filter(call -> section == Section.RELAY
                                ? call.relayable()
                                : Signature.sectionsOf(call).contains(section))
                        .map(call -> Signature.of(section, call, contract));
        };
    }

    private Object handler(Signature signature) {
        Type type = signature.result();
        String result = signature.equals(Hook.LOGIN.signature())
                ? "$Login"
                : signature.section() == Section.HTTP
                        ? "$HttpResponse | null | void"
                        : type == null
                                ? "unknown"
                                : TypeNames.sent(type) + (type instanceof NullableType ? " | undefined" : "");
        return Map.of(
                "name", signature.name(),
                "parameters",
                        parameters(signature.parameters().stream()
                                .map(parameter -> parameter(parameter.name(), typeOf(parameter, signature)))),
                "result", result);
    }

    private String typeOf(Parameter parameter, Signature handler) {
        return switch (parameter) {
            case Parameter.Value value -> TypeNames.received(value.type());
            case Parameter.Handle handle when handle.kind() != null -> TypeNames.identifier(handle.kind());
            case Parameter.Handle handle -> handle.family() == Family.AREA ? areaType(handler) : "GameObject";
            case Parameter.Api api -> ApiDeclarations.received(api.type());
        };
    }

    /** {@code matched} only gets the kinds that queues fill. Other hooks get any kind. */
    private String areaType(Signature handler) {
        if (!handler.equals(Hook.MATCHED.signature()) || contract.queues().isEmpty()) {
            return "AnyArea";
        }
        return contract.queues().stream()
                .map(queue -> TypeNames.identifier(queue.into()))
                .distinct()
                .collect(Collectors.joining(" | "));
    }

    private static String parameter(String name, String type) {
        return TypeNames.identifier(name) + ": " + type;
    }

    private static String parameters(Stream<String> each) {
        return each.collect(Collectors.joining(", "));
    }

    private static <T> List<Object> each(List<T> items, Function<T, Object> model) {
        return items.stream().map(model).toList();
    }
}
