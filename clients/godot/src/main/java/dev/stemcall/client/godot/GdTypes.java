package dev.stemcall.client.godot;

import dev.stemcall.contract.generate.Identifiers;
import dev.stemcall.contract.generate.Smoothing;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** For each declared type, its GDScript spelling and its zero. */
final class GdTypes {
    /** Class names are global in a Godot project. The prefix keeps ours apart from the engine's and the game's. */
    private static final String PREFIX = "Stem";

    private final Identifiers classes = new Identifiers("StemContract StemHandlers");
    private final Map<String, String> names = new HashMap<>();

    GdTypes(Contract contract) {
        // The runtime names StemPlayer, so the player goes first.
        Stream.of(
                        Stream.of(Kind.PLAYER),
                        contract.kinds().stream().map(Kind::name),
                        contract.enums().stream().map(EnumType::name),
                        contract.records().stream().map(RecordType::name))
                .flatMap(declared -> declared)
                .forEach(declared -> names.computeIfAbsent(declared, this::claimClass));
    }

    String claimClass(String name) {
        return classes.claim(PREFIX + Character.toUpperCase(name.charAt(0)) + name.substring(1));
    }

    /** The class of an enum, a record or a kind. */
    String className(String declared) {
        return Objects.requireNonNull(names.get(declared));
    }

    String spell(Type type) {
        return switch (type) {
            case Scalar scalar ->
                switch (scalar) {
                    case BOOL -> "bool";
                    case FLOAT32, FLOAT64 -> "float";
                    case STRING, HSTRING -> "String";
                    case ANY -> "Variant";
                    default -> "int";
                };
            case EnumType named -> className(named.name()) + ".Value";
            case RecordType record -> isClass(record) ? className(record.name()) : record.name();
            case ArrayType array -> array.isBytes() ? "PackedByteArray" : "Array[" + element(array.element()) + "]";
            case DictionaryType map -> "Dictionary[" + element(map.key()) + ", " + element(map.value()) + "]";
            case NullableType nullable -> isClass(nullable.inner()) ? spell(nullable.inner()) : "Variant";
        };
    }

    /** Empty for a type that can't be smoothed. */
    String spellSmoothed(Type type) {
        return !Smoothing.appliesTo(type) ? "" : type instanceof Scalar ? "float" : spell(type);
    }

    /** GDScript has no typed collection inside another. */
    private String element(Type type) {
        return spell(type).replaceFirst("\\[.*", "");
    }

    String zero(Type type) {
        return switch (type) {
            case Scalar _ ->
                switch (spell(type)) {
                    case "bool" -> "false";
                    case "int" -> "0";
                    case "float" -> "0.0";
                    case "String" -> "\"\"";
                    default -> "null";
                };
            case EnumType named ->
                spell(named) + "."
                        + GdNames.forLocals()
                                .claimConstant(
                                        named.members().keySet().iterator().next());
            case RecordType record ->
                isClass(record)
                        ? spell(record) + ".new()"
                        : record.fields().stream()
                                .map(_ -> "0")
                                .collect(Collectors.joining(", ", record.name() + "(", ")"));
            case ArrayType array -> array.isBytes() ? "PackedByteArray()" : "[]";
            case DictionaryType _ -> "{}";
            case NullableType _ -> "null";
        };
    }

    private static boolean isClass(Type type) {
        return type instanceof RecordType && !RecordType.BUILT_IN.contains(type);
    }
}
