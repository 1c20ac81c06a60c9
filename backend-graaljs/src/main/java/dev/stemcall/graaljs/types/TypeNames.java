package dev.stemcall.graaljs.types;

import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.Set;

/** Spells declared types in TypeScript. The templates' own names hold a {@code $}, which no declared name can. */
final class TypeNames {
    private static final Set<String> RESERVED =
            Set.of(("any arguments await bigint boolean break case catch class const continue"
                            + " debugger default delete do else enum eval export extends false finally for function globalThis if implements"
                            + " import in instanceof interface let never new null number object package private protected public"
                            + " return static string super switch symbol this throw true try typeof undefined unknown var void while"
                            + " with yield AnyArea Entity GameObject Host Refusal")
                    .split(" ", -1));

    private TypeNames() {}

    static String identifier(String name) {
        return RESERVED.contains(name) ? name + "$" : name;
    }

    /** What a script is given. */
    static String received(Type type) {
        return switch (type) {
            case Scalar scalar -> scalar(scalar, "bigint");
            case EnumType named -> identifier(named.name());
            case RecordType record -> identifier(record.name());
            case NullableType nullable -> received(nullable.inner()) + " | null";
            case ArrayType array -> array.isBytes() ? "$Bytes" : "$Array<" + received(array.element()) + ">";
            case DictionaryType pairs -> "$Map<" + received(pairs.key()) + ", " + received(pairs.value()) + ">";
        };
    }

    /** What a script may give, which is more. */
    static String sent(Type type) {
        return switch (type) {
            case Scalar scalar -> scalar(scalar, "bigint | number");
            case EnumType named -> identifier(named.name());
            case RecordType record -> record.name() + "$Sent";
            case NullableType nullable -> sent(nullable.inner()) + " | null";
            case ArrayType array -> "$SentArray<" + sent(array.element()) + ">";
            case DictionaryType pairs -> "$SentMap<" + sent(pairs.key()) + ", " + sent(pairs.value()) + ">";
        };
    }

    /** What reading a property gives: a collection can be changed, and nothing inside it can. */
    static String held(Type type) {
        return switch (type) {
            case NullableType nullable -> held(nullable.inner()) + " | null";
            case ArrayType array -> "$HeldArray<" + frozen(array.element()) + ", " + sent(array.element()) + ">";
            case DictionaryType pairs ->
                "$HeldMap<" + received(pairs.key()) + ", " + frozen(pairs.value()) + ", " + sent(pairs.value()) + ">";
            default -> frozen(type);
        };
    }

    private static String frozen(Type type) {
        return type instanceof Scalar || type instanceof EnumType ? received(type) : "$Frozen<" + received(type) + ">";
    }

    private static String scalar(Scalar type, String wideInteger) {
        return switch (type) {
            case BOOL -> "boolean";
            case INT64, UINT64 -> wideInteger;
            case STRING, HSTRING -> "string";
            case ANY -> "any";
            default -> "number";
        };
    }
}
