package dev.stemcall.client.internal.generate;

import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Spells declared types in Java, and the expressions that convert them from and to the client's untyped values. */
final class JavaTypes {
    private static final Map<String, String> PRIMITIVES =
            Map.of("Boolean", "boolean", "Integer", "int", "Long", "long", "Float", "float", "Double", "double");

    private final Map<String, String> byDeclaredName = new HashMap<>();
    private final JavaNames names;

    JavaTypes(Collection<String> reserved) {
        this.names = JavaNames.forTypes(reserved);
    }

    /** The class of an enum, a record or a kind. */
    String className(String declared) {
        return byDeclaredName.computeIfAbsent(declared, name -> names.claim(JavaNames.upperFirst(name)));
    }

    /** The name of a generated nested class. Ask only after every declared type has its {@link #className}. */
    String helperName(String wanted) {
        return byDeclaredName.computeIfAbsent("$" + wanted, key -> names.claim(wanted));
    }

    String spell(Type type) {
        String boxed = boxed(type);
        return type instanceof Scalar ? PRIMITIVES.getOrDefault(boxed, boxed) : boxed;
    }

    String boxed(Type type) {
        if (type instanceof NullableType nullable) {
            return boxed(nullable.inner());
        } else if (type instanceof ArrayType array) {
            return array.isBytes() ? "byte[]" : "List<" + boxed(array.element()) + ">";
        } else if (type instanceof DictionaryType dictionary) {
            return "Map<" + boxed(dictionary.key()) + ", " + boxed(dictionary.value()) + ">";
        } else if (type instanceof Scalar scalar) {
            return switch (scalar) {
                case BOOL -> "Boolean";
                case INT8, UINT8, INT16, UINT16, INT32 -> "Integer";
                case UINT32, INT64, IDENT -> "Long";
                case UINT64 -> "BigInteger";
                case FLOAT32 -> "Float";
                case FLOAT64 -> "Double";
                case STRING, HSTRING -> "String";
                case ANY -> "Object";
            };
        }
        return className(type.toString());
    }

    /** An expression of this type, from one that holds an untyped value. */
    String read(Type type, String value) {
        return convert("read", type, value, 1);
    }

    /** An expression that the client can send, from one of this type. */
    String write(Type type, String value) {
        return convert("write", type, value, 1);
    }

    private String convert(String verb, Type type, String value, int depth) {
        if (isPlain(type)) {
            String boxed = boxed(type);
            if (verb.equals("write") || boxed.equals("Object")) {
                return value;
            }
            return boxed.contains("<") ? "Convert.<" + boxed + ">cast(" + value + ")" : "(" + boxed + ") " + value;
        } else if (type instanceof NullableType nullable) {
            return convert(verb, nullable.inner(), value, depth);
        } else if (type instanceof ArrayType array) {
            return "Convert." + verb + "List(" + value + ", " + function(verb, array.element(), depth) + ")";
        } else if (type instanceof DictionaryType dictionary) {
            return "Convert." + verb + "Map(" + value + ", " + function(verb, dictionary.key(), depth) + ", "
                    + function(verb, dictionary.value(), depth) + ")";
        }
        return "Convert." + verb + boxed(type) + "(" + value + ")";
    }

    /** No declared name has a dollar sign, so a lambda's parameter can't meet one. */
    private String function(String verb, Type type, int depth) {
        return type instanceof RecordType || type instanceof EnumType
                ? "Convert::" + verb + boxed(type)
                : "$" + depth + " -> " + convert(verb, type, "$" + depth, depth + 1);
    }

    /** Whether the untyped value is the typed one already. */
    private static boolean isPlain(Type type) {
        return TypeGraph.reachable(List.of(type)).stream()
                .noneMatch(part -> part instanceof RecordType || part instanceof EnumType);
    }
}
