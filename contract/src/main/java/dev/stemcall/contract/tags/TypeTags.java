package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.BuiltInTypes;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.contract.value.ValueReader;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;

/** Reads Enum, Struct and RefType. It belongs to the thread that parses. */
final class TypeTags {
    /** Every client language, JavaScript too, holds a member's number exactly. */
    private static final long MAX_ENUM_NUMBER = (1L << 53) - 1;

    private final TypeScope scope;
    private final List<EnumType> enums = new ArrayList<>();
    private final Map<RecordType, Tag> records = new LinkedHashMap<>();
    private final Map<RecordType, Map<String, JsonNode>> defaults = new HashMap<>();

    TypeTags(TypeScope scope) {
        this.scope = scope;
    }

    List<EnumType> enums() {
        return List.copyOf(enums);
    }

    void readEnum(Tag tag) {
        String name = scope.claim(tag, "enum");
        Map<String, Long> members = new LinkedHashMap<>();
        EnumType type;
        try {
            Scalar base = tag.peek().equals("(") ? Scalar.UINT8 : base(tag);
            Map<Long, String> numbers = new HashMap<>();
            tag.list("members", () -> member(tag, base, members, numbers));
            tag.expectEnd();
            if (members.isEmpty()) {
                throw new BadTag(name + " has no members; give it one, as in " + name + "(None = 0)");
            }
            type = new EnumType(name, base, members);
            enums.add(type);
        } catch (BadTag e) {
            tag.report(String.valueOf(e.getMessage()));
            type = new EnumType(name, Scalar.UINT8, Map.of());
            scope.reject(type);
        }
        scope.add(type);
    }

    private static Scalar base(Tag tag) {
        if (BuiltInTypes.BY_NAME.get(tag.peek()) instanceof Scalar base && base.isInteger()) {
            tag.accept(tag.peek());
            return base;
        }
        throw tag.expected("`(` or an integer type such as uint16 after the enum's name");
    }

    private static void member(Tag tag, Scalar base, Map<String, Long> members, Map<Long, String> numbers) {
        String name = tag.name("a member's name");
        tag.expect(
                "=",
                "and a number after " + name
                        + " (each member needs a number, so that numbers stay the same when you add one)");
        long min = Math.max(base.min(), -MAX_ENUM_NUMBER);
        long max = Math.min(base.max(), MAX_ENUM_NUMBER);
        long number = tag.number(name + ", a " + base + " member,", min, max);
        if (members.containsKey(name)) {
            tag.report("two members are named " + name + "; rename one");
        } else if (numbers.putIfAbsent(number, name) != null) {
            tag.report(numbers.get(number) + " and " + name + " are both " + number + "; give each its own number");
        } else {
            members.put(name, number);
        }
    }

    /** Takes the name only, because the fields may use types that are declared later. */
    void declareRecord(Tag tag, boolean struct) {
        RecordType record = new RecordType(scope.claim(tag, struct ? "Struct" : "RefType"), struct);
        scope.add(record);
        records.put(record, tag);
    }

    /** Reads the fields of every record, once all names are known, and gives the sound records. */
    List<RecordType> defineRecords() {
        records.forEach((record, tag) -> tag.attempt(() -> define(record, tag)));
        records.forEach((record, tag) -> {
            if (TypeGraph.containsItself(record)) {
                tag.report(record
                        + " contains itself, so its size would be infinite; make it a RefType that reaches itself only through"
                        + " `?` or a collection");
            }
            if (tag.faulty()) {
                scope.reject(record);
            }
        });
        List<RecordType> sound = new ArrayList<>();
        records.forEach((record, tag) -> {
            if (scope.sound(tag, List.of(record))) {
                sound.add(record);
            } else {
                scope.reject(record);
            }
        });
        sound.forEach(this::defineDefaults);
        return List.copyOf(sound);
    }

    /** The defaults of each record as they were written, by field name. */
    Map<RecordType, Map<String, JsonNode>> defaults() {
        return defaults;
    }

    /** Gives {@code action} each hstring in the defaults of these types, with the tag that it is in. */
    void defaultHstrings(Set<Type> types, BiConsumer<Tag, String> action) {
        records.forEach((record, tag) -> {
            if (types.contains(record)) {
                ValueReader.hstrings(record, defaults).forEach(text -> action.accept(tag, text));
            }
        });
    }

    private void defineDefaults(RecordType record) {
        try {
            ValueReader.defineDefaults(record, defaults);
        } catch (BadValue bad) {
            Objects.requireNonNull(records.get(record))
                    .report("bad default for " + bad.getMessage() + "; change the value or the type");
        }
    }

    private void define(RecordType record, Tag tag) {
        Map<String, JsonNode> written = new HashMap<>();
        defaults.put(record, written);
        List<Field> fields = scope.fields(tag, "field", name -> written.put(name, Literals.value(tag)));
        tag.expectEnd();
        if (fields.isEmpty()) {
            throw new BadTag(record + " has no fields; give it one, as in " + record + "(int32 value)");
        }
        for (Field field : fields) {
            if (record.isStruct() && !field.type().fixedSize()) {
                tag.report("the field `" + field + "` has no fixed size, which a Struct needs; make " + record
                        + " a RefType");
            }
        }
        record.define(fields);
    }
}
