package dev.stemcall.client.csharp;

import dev.stemcall.contract.generate.Smoothing;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;

/** One synced property as the templates see it. */
final class PropertyModel {
    private static final String NONE = "null";

    final int index;
    final String name;
    final String type;
    final boolean owned;
    final boolean integer;

    private final Property property;
    private final CSharpTypes types;

    PropertyModel(Property property, int index, String name, CSharpTypes types) {
        this.property = property;
        this.index = index;
        this.name = name;
        this.types = types;
        type = types.spell(property.type());
        owned = property.sync() == Sync.OWNER;
        integer = property.type() instanceof Scalar scalar && scalar.isInteger();
    }

    boolean smoothed() {
        return Smoothing.appliesTo(property.type());
    }

    String infoArguments() {
        Type declared = property.type();
        return "0x%08x, \"%s\", \"%s\", %s, %d, () => %s, %s, %s, %s, %s"
                .formatted(
                        property.id(),
                        property,
                        name.replace("@", ""),
                        owned,
                        floats(declared),
                        types.zero(declared),
                        types.reading(declared, 1),
                        types.writing(declared, 1),
                        patcher(declared),
                        blend(declared));
    }

    /** How many floats make up the type; 0 if it holds anything else. */
    private static int floats(Type declared) {
        if (declared instanceof RecordType record && record.isStruct()) {
            return record.fields().stream()
                    .mapToInt(field -> floats(field.type()))
                    .reduce((sum, next) -> sum == 0 || next == 0 ? 0 : sum + next)
                    .orElse(0);
        }
        return declared == Scalar.FLOAT32 || declared == Scalar.FLOAT64 ? 1 : 0;
    }

    private String patcher(Type declared) {
        return switch (declared) {
            case NullableType(Type inner) -> patcher(inner);
            case ArrayType(Type element) ->
                "new Internal.ArrayPatcher<%s>(%d, %s)"
                        .formatted(types.spell(element), element.minBytes(), types.reading(element, 1));
            case DictionaryType(Type key, Type value) ->
                "new Internal.DictionaryPatcher<%s, %s>(%s, %s)"
                        .formatted(
                                types.spell(key), types.spell(value), types.reading(key, 1), types.reading(value, 1));
            default -> NONE;
        };
    }

    private String blend(Type declared) {
        if (!smoothed()) {
            return NONE;
        }
        if (declared instanceof Scalar scalar) {
            return "Internal.Blend.Of" + (integer ? "Integer<" + type + ">(v1 => v1)" : CSharpTypes.method(scalar));
        }
        return "Internal.Blend.Of" + declared;
    }
}
