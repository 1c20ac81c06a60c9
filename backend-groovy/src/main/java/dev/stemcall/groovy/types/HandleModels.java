package dev.stemcall.groovy.types;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The template's view of the classes of players, areas and entities. */
final class HandleModels {
    /** The class of one kind, or {@code Entity}. */
    record Handle(String name, String base, List<Member> members, List<Accessor> properties) {}

    /** A typed way to send: a getter, {@code relay} or {@code except}. */
    record Member(String type, String name, String parameters, String arguments) {}

    /** Its index is the property's place in {@link TypeSources#properties}. */
    record Accessor(String declared, String name, String type, List<String> takes, int index) {}

    private final Contract contract;
    private final List<Property> properties;

    HandleModels(Contract contract) {
        this.contract = contract;
        this.properties = TypeSources.properties(contract);
    }

    static String baseName(Family family) {
        return switch (family) {
            case PLAYER -> Kind.PLAYER;
            case AREA -> Kind.AREA;
            case ENTITY -> "Entity";
        };
    }

    List<Handle> all() {
        Kind anyEntity = Kind.blank("Entity", Family.ENTITY);
        return Stream.concat(Stream.of(anyEntity), contract.kinds().stream())
                .map(this::handle)
                .toList();
    }

    private Handle handle(Kind kind) {
        boolean root = kind.name().equals(baseName(kind.family()));
        String base = switch (kind.family()) {
            case PLAYER -> "PlayerHandle<Area, ClientCalls>";
            case AREA -> "AreaHandle<Player, Entity>";
            case ENTITY -> "EntityHandle<Player, Area>";
        };
        return new Handle(
                root ? kind.name() : Names.type(kind.name()),
                root ? "dev.stemcall.groovy.api." + base : baseName(kind.family()),
                Arrays.stream(Route.values())
                        .filter(route ->
                                root || !route.addressed(kind.name(), contract).isEmpty())
                        .flatMap(route -> members(route, kind))
                        .toList(),
                accessors(kind));
    }

    private Stream<Member> members(Route route, Kind kind) {
        String type = route.className(kind, contract);
        Member getter = new Member(type, "get" + route, "", "");
        return switch (route) {
            case RELAY ->
                Stream.of(
                        new Member(type, "relay", "CharSequence audience, long player", "audience, player"),
                        new Member(type, "relay", "CharSequence audience", "audience"));
            case CLIENT -> {
                String audience = "dev.stemcall.groovy.api.AudienceHandle<? extends " + type + ">";
                Member except = new Member(audience, "except", "dev.stemcall.groovy.api.PlayerHandle player", "player");
                yield kind.family() == Family.ENTITY
                        ? Stream.of(getter, except, new Member(type, "getPlayerClientCall", "", ""))
                        : Stream.of(getter, except);
            }
            default -> Stream.of(getter);
        };
    }

    private List<Accessor> accessors(Kind kind) {
        Set<String> taken = new HashSet<>(Names.words("Id Kind IsLocal ClientCall NodeCall AllCall ServerCall"));
        taken.addAll(Names.words(
                switch (kind.family()) {
                    case PLAYER -> "Account Roles Areas Online Nearby";
                    case AREA -> "Name Players Entities";
                    case ENTITY -> "Area Owner Alive PlayerClientCall";
                }));
        if (kind.family() == Family.AREA && !kind.name().equals(Kind.AREA)) {
            // An accessor can override the built-in kind's only if it has the same type.
            for (Accessor inherited : accessors(contract.kind(Kind.AREA).orElseThrow())) {
                if (kind.property(inherited.declared())
                        .filter(own -> TypeNames.held(own.type()).equals(inherited.type()))
                        .isEmpty()) {
                    taken.add(inherited.name());
                }
            }
        }
        Map<String, String> names =
                Names.accessors(kind.properties().stream().map(Property::name).toList(), taken);
        return kind.properties().stream()
                .map(property -> new Accessor(
                        property.name(),
                        Objects.requireNonNull(names.get(property.name())),
                        TypeNames.held(property.type()),
                        takes(property.type()),
                        properties.indexOf(property)))
                .toList();
    }

    private static List<String> takes(Type type) {
        if (type instanceof RecordType) {
            return List.of(TypeNames.taken(type), "Map");
        }
        if (TypeNames.taken(type).equalsIgnoreCase("boolean")) {
            // Static code would turn any other value into its Groovy truth. This way the encoder gets to refuse it.
            return List.of(TypeNames.taken(type), "Object");
        }
        return TypeNames.withoutNull(type) instanceof ArrayType array && array.isBytes()
                ? List.of("byte[]", "java.util.Collection<? extends Number>")
                : List.of(TypeNames.taken(type));
    }
}
