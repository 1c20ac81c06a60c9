package dev.stemcall.client.typescript;

import dev.stemcall.contract.generate.Identifiers;
import dev.stemcall.contract.generate.Smoothing;
import dev.stemcall.contract.json.ClientView;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.contract.model.Target;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the template of {@code stemcall.d.ts} shows of a contract. */
final class Declarations {
    record Union(String name, String members) {}

    record Member(String name, String type) {}

    record Shape(String name, List<Member> fields) {}

    record Relay(String parameters, List<Methods.Method> calls) {}

    record Sends(List<Methods.Method> serverCalls, List<Relay> relays, List<String> builtIns) {}

    record KindShape(String name, String kind, String family, List<Member> fields, String properties, Sends sends) {}

    /** The members of the runtime's objects. A property with one of these names is only in {@code properties}. */
    private static final Set<String> MEMBERS = Identifiers.words("""
            id kind family alive properties ServerCall relay areas account roles online world dropLink close
            name players entities area owner ownerId""");

    private final Contract contract;
    private final Spelling spelling;
    private final Methods methods;

    Declarations(Contract contract) {
        this.contract = contract;
        this.spelling = new Spelling(contract);
        this.methods = new Methods(spelling);
    }

    Map<String, Object> model() {
        List<KindShape> areas = kinds(Family.AREA);
        List<KindShape> entities = kinds(Family.ENTITY);
        Stream<String> properties = contract.kinds().stream()
                .flatMap(kind -> kind.properties().stream())
                .map(Property::name);
        return Map.of(
                "enums", contract.enums().stream().map(this::enumeration).toList(),
                "records",
                        ClientView.allRecords(contract).stream()
                                .map(this::record)
                                .toList(),
                "player", kinds(Family.PLAYER),
                "me", sends(null),
                "areas", areas,
                "entities", entities,
                "anyArea", union(areas.stream().map(KindShape::name)),
                "anyEntity", union(entities.stream().map(KindShape::name)),
                "propertyName", union(properties.distinct().map(Spelling::quote)),
                "handlers", calls(call -> call.target().reachesClients(), methods::handler));
    }

    private Union enumeration(EnumType type) {
        return new Union(
                spelling.typeName(type.name()),
                union(type.members().keySet().stream().map(Spelling::quote)));
    }

    private Shape record(RecordType type) {
        return new Shape(
                spelling.typeName(type.name()),
                type.fields().stream()
                        .map(field -> member(field.name(), field.type()))
                        .toList());
    }

    private List<KindShape> kinds(Family family) {
        return contract.kinds().stream()
                .filter(kind -> kind.family() == family)
                .map(this::kind)
                .toList();
    }

    private KindShape kind(Kind kind) {
        List<Member> properties = kind.properties().stream()
                .map(property -> member(property.name(), property.type()))
                .toList();
        String all = objectType(kind, type -> true);
        Stream<Member> views = Stream.of(
                        new Member("smooth", "Readonly<" + objectType(kind, Smoothing::appliesTo) + ">"),
                        new Member("predicted", "Readonly<" + all + ">"))
                .filter(view -> kind.property(view.name()).isEmpty());
        return new KindShape(
                spelling.typeName(kind.name()),
                kind.name(),
                kind.family().name().toLowerCase(Locale.ROOT),
                Stream.concat(properties.stream().filter(property -> !MEMBERS.contains(property.name())), views)
                        .toList(),
                all,
                sends(kind.name()));
    }

    /** What may be sent to an object of a kind, or with no kind by the player. */
    private Sends sends(@Nullable String kind) {
        Predicate<Call> addressed = call -> Objects.equals(call.options().on(), kind);
        List<Relay> relays = Stream.of(RelayAudience.values())
                .map(audience -> new Relay(
                        "audience: " + Spelling.quote(audience)
                                + (audience == RelayAudience.SINGLE_CLIENT ? ", receiver: number" : ""),
                        calls(addressed.and(call -> call.options().relay().contains(audience)), methods::send)))
                .filter(relay -> !relay.calls().isEmpty())
                .toList();
        Predicate<Call> toServer = addressed.and(call -> call.target() == Target.SERVER);
        Kind owner =
                contract.kind(Objects.requireNonNullElse(kind, Kind.PLAYER)).orElseThrow();
        return new Sends(calls(toServer, methods::send), relays, builtIns(owner, toServer));
    }

    /** The members for real-time play, except those that a declared property hides. */
    private List<String> builtIns(Kind kind, Predicate<Call> toServer) {
        Stream<String> clock = Stream.of("ping", "serverTime")
                .filter(name ->
                        kind.family() == Family.PLAYER && kind.property(name).isEmpty())
                .map(name -> "readonly " + name + ": number");
        Stream<String> controls = contract.calls().stream()
                .filter(toServer.and(call -> call.options().inputRate() > 0))
                .filter(call -> kind.property("control").isEmpty())
                .map(call -> methods.control(call, objectType(kind, type -> true)));
        return Stream.concat(clock, controls).toList();
    }

    private String objectType(Kind kind, Predicate<Type> wanted) {
        StringJoiner members = new StringJoiner("; ", "{ ", " }").setEmptyValue("{}");
        kind.properties().stream()
                .filter(property -> wanted.test(property.type()))
                .forEach(property -> members.add(property.name() + ": " + spelling.received(property.type())));
        return members.toString();
    }

    private List<Methods.Method> calls(Predicate<Call> wanted, Function<Call, Methods.Method> method) {
        return contract.calls().stream().filter(wanted).map(method).toList();
    }

    private Member member(String name, Type type) {
        return new Member(name, spelling.received(type));
    }

    private static String union(Stream<String> types) {
        return types.reduce((left, right) -> left + " | " + right).orElse("never");
    }
}
