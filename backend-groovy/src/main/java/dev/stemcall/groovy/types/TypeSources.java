package dev.stemcall.groovy.types;

import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.groovy.util.BeanUtils;

/**
 * The Groovy source of everything that scripts use without an import. The compiler and editors read the same text. It
 * holds only types: the code behind them is Java, in the {@code api} package, so that there is little to compile.
 */
public final class TypeSources {
    /** Test files alone import this, so a game may have a {@code Game} of its own. */
    public static final String TEST_PACKAGE = "stemcall.test.";

    /** The file that only tests need. */
    public static final String TEST_FILE = "stemcall/test/Game.groovy";

    /** The types of the API whose names are not reserved. */
    public static final String API_PACKAGE = "stemcall.api.";

    record ApiModel(List<String> doc, String name, String base, List<String> members) {}

    record EnumModel(String name, String constants, boolean renamed, String declared) {}

    record RecordModel(
            String name,
            String declared,
            String parameters,
            String values,
            boolean named,
            boolean defaulted,
            List<Getter> getters) {}

    record Getter(String declared, String name, String type, int index) {}

    private final Contract contract;
    private final boolean documented;
    private final List<RecordModel> records;
    private final List<HandleModels.Handle> handles;

    /** With {@code documented}, the sources have the comments and parameter names that editors show. */
    public TypeSources(Contract contract, boolean documented) {
        this.documented = documented;
        this.contract = contract;
        this.records = records(contract).stream().map(TypeSources::model).toList();
        this.handles = new HandleModels(contract, documented).all();
    }

    /** Every record, the built-in ones too. */
    public static List<RecordType> records(Contract contract) {
        return Stream.concat(RecordType.BUILT_IN.stream(), contract.records().stream())
                .toList();
    }

    /** Every property, in the order in which generated accessors number them. */
    public static List<Property> properties(Contract contract) {
        return contract.properties();
    }

    /** The files, by path. */
    public Map<String, String> files() {
        Map<String, Object> model = Map.of(
                "enums",
                contract.enums().stream().map(TypeSources::model).toList(),
                "records",
                records,
                "handles",
                handles,
                "senders",
                new SenderModels(contract).all(),
                "host",
                methods(ScriptApi.HOST),
                "audience",
                methods(ScriptApi.AUDIENCE),
                "game",
                methods(ScriptApi.GAME),
                "others",
                ScriptApi.types().stream()
                        .filter(type -> ApiMethods.className(type).startsWith(API_PACKAGE))
                        .map(this::model)
                        .toList());
        return new TreeMap<>(Map.of(
                "Api.groovy",
                Templates.render(TypeSources.class, "Api.groovy.mustache", model),
                "stemcall/api/Types.groovy",
                Templates.render(TypeSources.class, "Types.groovy.mustache", model),
                "Declared.groovy",
                Templates.render(TypeSources.class, "Declared.groovy.mustache", model),
                TEST_FILE,
                Templates.render(TypeSources.class, "Game.groovy.mustache", model)));
    }

    private List<String> methods(ApiType type) {
        Kind addressed = type.addressesPlayer() ? contract.kind(Kind.PLAYER).orElseThrow() : null;
        return new ApiMethods(documented, route -> CallClasses.name(route, addressed, contract)).of(type);
    }

    private ApiModel model(ApiType type) {
        return new ApiModel(
                documented && !type.doc().isEmpty() ? List.of(type.doc()) : List.of(),
                type.name(),
                type.javaType() == dev.stemcall.host.api.Storage.class ? "StorageApi" : "ApiObject",
                methods(type));
    }

    /** The properties whose accessors had to take another name: from {@code Class.declared} to what static code writes. */
    public Map<String, String> renamedProperties() {
        Map<String, String> renamed = new HashMap<>();
        handles.forEach(handle ->
                handle.properties().forEach(each -> note(handle.name(), each.declared(), each.name(), renamed)));
        records.forEach(
                record -> record.getters().forEach(each -> note(record.name(), each.declared(), each.name(), renamed)));
        return renamed;
    }

    private static void note(String owner, String declared, String accessor, Map<String, String> renamed) {
        if (!accessor.equals(BeanUtils.capitalize(declared))) {
            renamed.put(owner + "." + declared, declared + accessor.substring(declared.length()));
        }
    }

    static <T> String list(Collection<T> items, Function<T, String> spell) {
        return items.stream().map(spell).collect(Collectors.joining(", "));
    }

    private static EnumModel model(EnumType type) {
        Set<String> members = type.members().keySet();
        return new EnumModel(
                Names.type(type.name()),
                list(members, Names::constant),
                members.stream().anyMatch(member -> !Names.constant(member).equals(member)),
                list(members, member -> "'" + member + "'"));
    }

    private static RecordModel model(RecordType type) {
        List<Field> fields = type.fields();
        Map<String, String> accessors =
                Names.accessors(fields.stream().map(Field::name).toList(), Set.of());
        // A lone map or any would be taken for the fields by name.
        Type first = TypeNames.withoutNull(fields.getFirst().type());
        boolean named = fields.size() > 1 || !(first instanceof DictionaryType || first == Scalar.ANY);
        return new RecordModel(
                Names.type(type.name()),
                type.name(),
                list(fields, field -> TypeNames.taken(field.type()) + " " + Names.variable(field.name())),
                list(fields, field -> TypeNames.narrow(field.type(), Names.variable(field.name()))),
                named,
                fields.stream().anyMatch(Field::hasDefault)
                        && fields.stream()
                                .allMatch(field -> field.hasDefault() || field.type() instanceof NullableType),
                fields.stream()
                        .map(field -> new Getter(
                                field.name(),
                                Objects.requireNonNull(accessors.get(field.name())),
                                TypeNames.given(field.type()),
                                fields.indexOf(field)))
                        .toList());
    }
}
