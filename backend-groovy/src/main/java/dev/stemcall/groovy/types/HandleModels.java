package dev.stemcall.groovy.types;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The template's view of the classes of players, areas and entities. */
final class HandleModels {
    /** The class of one kind, or {@code Entity}, or {@code GameObject}. */
    record Handle(String name, String base, List<String> members, List<Accessor> properties) {}

    /** Its index is the property's place in {@link TypeSources#properties}. */
    record Accessor(String declared, String name, String type, List<String> takes, int index) {}

    private final Contract contract;
    private final boolean documented;
    private final List<Property> properties;

    HandleModels(Contract contract, boolean documented) {
        this.documented = documented;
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
        List<String> common = members(ScriptApi.OBJECT, null, contract.kinds());
        List<Handle> handles = new ArrayList<>();
        handles.add(new Handle("GameObject", "dev.stemcall.groovy.api.Handle", common, List.of()));
        for (Family family : Family.values()) {
            ApiType type = ScriptApi.type(family);
            List<Kind> kinds = contract.kinds().stream()
                    .filter(kind -> kind.family() == family)
                    .toList();
            Kind root = contract.kind(baseName(family)).orElseGet(() -> Kind.blank(baseName(family), family));
            List<String> inherited = members(type, root, kinds);
            handles.add(new Handle(root.name(), "GameObject", without(inherited, common), accessors(root)));
            for (Kind kind : kinds) {
                if (!kind.name().equals(root.name())) {
                    List<String> members = without(members(type, kind, List.of(root, kind)), inherited);
                    handles.add(new Handle(Names.type(kind.name()), root.name(), members, accessors(kind)));
                }
            }
        }
        return handles;
    }

    /**
     * The built-in methods of one class. A declared property hides a built-in one, and can't override it with another type.
     * So that one is left out if any of {@code related} needs its accessor, and the other kinds then declare it themselves.
     */
    private List<String> members(ApiType type, @Nullable Kind addressed, List<Kind> related) {
        Set<String> taken = related.stream()
                .flatMap(kind -> accessors(kind).stream())
                .map(Accessor::name)
                .collect(Collectors.toSet());
        ApiMethods methods = new ApiMethods(documented, route -> CallClasses.name(route, addressed, contract));
        return type.members().stream()
                .filter(member -> !member.isProperty() || !taken.contains(ApiMethods.accessor(member)))
                .flatMap(member -> methods.of(member).stream())
                .toList();
    }

    private static List<String> without(List<String> members, List<String> inherited) {
        return members.stream().filter(member -> !inherited.contains(member)).toList();
    }

    /** The built-in members whose names no property may take keep their accessors. */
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
