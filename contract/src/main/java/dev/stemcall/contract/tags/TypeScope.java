package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.BuiltInTypes;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.KindOptions;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The one namespace of types and kinds, and the grammar of a type. It belongs to the thread that parses. */
final class TypeScope {
    /** The most {@code []} and {@code =>} in one written type. */
    static final int MAX_COLLECTIONS = 32;

    private static final Map<String, String> OTHER_LANGUAGES =
            Map.of("boolean", "bool", "integer", "int32", "number", "int32 or float64");

    private final Map<String, Origin> declared = new HashMap<>();
    private final Map<String, Type> types = new LinkedHashMap<>(BuiltInTypes.BY_NAME);
    private final Map<String, Kind> kinds = new LinkedHashMap<>();
    private final Set<Type> unsound = new HashSet<>();

    TypeScope() {
        add(Kind.blank(Kind.PLAYER, Family.PLAYER));
        add(new Kind(Kind.AREA, Family.AREA, KindOptions.visibleIf(true), List.of(), Origin.NONE));
    }

    /** Reads the name that a tag declares, and takes it. */
    String claim(Tag tag, String what) {
        String name = tag.name("the name of the " + what);
        if (Names.reservedForType(name)) {
            throw new BadTag(name + " is a built-in name; call the " + what + " something else");
        }
        Origin first = declared.putIfAbsent(name, tag.origin());
        if (first != null) {
            throw new BadTag(name + " is already declared at " + first + "; rename or remove one of them");
        }
        return name;
    }

    void add(Type type) {
        types.put(type.toString(), type);
    }

    void add(Kind kind) {
        kinds.put(kind.name(), kind);
    }

    Collection<Kind> kinds() {
        return kinds.values();
    }

    /** Leaves a type, and all that uses it, out of the contract. Its fault is reported once, where it is declared. */
    void reject(Type type) {
        unsound.add(type);
    }

    /** Whether these types can be in the contract. Reports a signature that would be too large. */
    boolean sound(Tag tag, List<Type> used) {
        if (!unsound.isEmpty() && !Collections.disjoint(unsound, TypeGraph.reachable(used))) {
            return false;
        }
        if (!TypeGraph.withinLimits(used)) {
            tag.report("when fully expanded, the types here nest more than " + TypeGraph.MAX_NESTING
                    + " deep or have more than " + TypeGraph.MAX_FIELDS
                    + " fields; flatten them, or refer to shared parts by an id");
            return false;
        }
        return true;
    }

    Kind kind(Tag tag) {
        String name = tag.name("a kind of area or entity, or Player");
        Kind kind = kinds.get(name);
        if (kind == null) {
            String fix = "declare it with `///@ Entity " + name + "` or `///@ Area " + name + "`";
            throw new BadTag("unknown kind " + name + "; " + Names.suggest(name, kinds.keySet(), fix));
        }
        return kind;
    }

    /** Reads {@code (type name, ...)}. After a name and {@code =}, {@code readDefault} gets the name and reads on. */
    List<Field> fields(Tag tag, String what, Consumer<String> readDefault) {
        Map<String, Field> fields = new LinkedHashMap<>();
        tag.list(what + "s", () -> {
            Type type = type(tag);
            String name = tag.name("the " + what + "'s name after its type");
            if (fields.put(name, new Field(type, name)) != null) {
                throw new BadTag("two " + what + "s are named " + name + "; rename one");
            }
            if (tag.accept("=")) {
                readDefault.accept(name);
            }
        });
        return List.copyOf(fields.values());
    }

    Type type(Tag tag) {
        Deque<Type> keys = new ArrayDeque<>();
        Type type = base(tag);
        while (tag.accept("=>")) {
            keys.push(key(type));
            checkDepth(keys.size());
            type = base(tag);
        }
        int depth = keys.size();
        boolean nullable = tag.accept("?");
        while (tag.accept("[")) {
            tag.expect("]", "after `[` (an array has no fixed length; limit it with MaxCollectionSize)");
            checkDepth(++depth);
            type = new ArrayType(nullable ? new NullableType(type) : type);
            nullable = tag.accept("?");
        }
        if (tag.peek().equals("=>")) {
            throw badKey(nullable ? new NullableType(type) : type);
        }
        for (Type key : keys) {
            type = new DictionaryType(key, type);
        }
        return nullable ? new NullableType(type) : type;
    }

    private Type base(Tag tag) {
        String name = tag.name("a type");
        if (tag.accept("<")) {
            throw new BadTag(
                    name + "<...> is not a type here; write an array as string[], and a dictionary as string=>int32");
        } else if (tag.accept(":")) {
            String written = tag.name("a type");
            throw new BadTag("the type comes before the name, with no colon; write `" + written + " " + name + "`");
        }
        Type type = types.get(name);
        if (type != null) {
            return type;
        }
        if (kinds.containsKey(name)) {
            tag.report(name + " is a kind of object, which can't be sent; send its id as an ident, or address the"
                    + " call with On (a Server handler gets the calling player without declaring it)");
        } else if (name.equals("void")) {
            tag.report("void is only for a request's answer; name a type");
        } else {
            String fix = "use a built-in type such as bool, int32, float32 or string, or declare it with Enum, Struct"
                    + " or RefType";
            String usual = OTHER_LANGUAGES.get(name.toLowerCase(Locale.ROOT));
            tag.report("unknown type " + name + "; "
                    + (usual != null ? "write " + usual : Names.suggest(name, types.keySet(), fix)));
        }
        // A stand-in lets the rest of the tag be checked.
        Type standIn = new EnumType(name, Scalar.UINT8, Map.of());
        reject(standIn);
        return standIn;
    }

    private static Type key(Type type) {
        if (type instanceof RecordType || type == Scalar.FLOAT32 || type == Scalar.FLOAT64 || type == Scalar.ANY) {
            throw badKey(type);
        }
        return type;
    }

    private static BadTag badKey(Type type) {
        return new BadTag(type + " can't be a dictionary's key; use an integer, bool, enum, string, hstring or ident");
    }

    private static void checkDepth(int collections) {
        if (collections > MAX_COLLECTIONS) {
            throw new BadTag("a type nests more than " + MAX_COLLECTIONS + " collections; flatten it");
        }
    }
}
