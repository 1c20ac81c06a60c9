package dev.stemcall.groovy.api;

import dev.stemcall.groovy.execution.SneakyThrow;
import dev.stemcall.groovy.types.TypeNames;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Decoder;
import dev.stemcall.wire.Encoder;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.ScalarValues;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A declared record, with its generated class. Immutable. */
public final class RecordClass {
    final RecordType type;
    private final FromHost fromHost;
    private final MethodHandle constructor;
    private final Map<String, Integer> indexes = new HashMap<>();

    /** Whether every field's canonical value is the script's too, so that the array can be shared. */
    final boolean plain;

    RecordClass(RecordType type, FromHost fromHost, GeneratedClasses classes) {
        this.type = type;
        this.fromHost = fromHost;
        this.constructor = classes.constructor(classes.declared(type.name()), RecordClass.class, Object[].class)
                .asType(MethodType.methodType(Object.class, RecordClass.class, Object[].class));
        this.plain = type.fields().stream()
                .allMatch(field -> FromHost.keeps(field.type()) && TypeNames.withoutNull(field.type()) != Scalar.ANY);
        type.fields().forEach(field -> indexes.put(field.name(), indexes.size()));
    }

    int indexOf(String field) {
        return indexes.getOrDefault(field, -1);
    }

    Object make(@Nullable Object[] values) {
        try {
            return (Object) constructor.invokeExact(this, values);
        } catch (Throwable e) {
            throw SneakyThrow.unchanged(e);
        }
    }

    /** The values of the fields by name. The rules are those of a send. */
    @Nullable
    Object[] check(Map<?, ?> fields) {
        return plain && fields.size() == indexes.size() && indexes.keySet().containsAll(fields.keySet())
                ? checkLeaves(fields)
                : checkByCodec(fields);
    }

    private @Nullable Object[] checkLeaves(Map<?, ?> fields) {
        @Nullable Object[] values = new Object[indexes.size()];
        for (int i = 0; i < values.length; i++) {
            Field field = type.fields().get(i);
            Object value = fields.get(field.name());
            try {
                values[i] = value == null && field.type() instanceof NullableType
                        ? null
                        : ScalarValues.canonical(TypeNames.withoutNull(field.type()), ToHost.value(value));
            } catch (BadValue bad) {
                throw bad.under("." + field.name());
            }
        }
        return values;
    }

    private @Nullable Object[] checkByCodec(Map<?, ?> fields) {
        HStrings texts = new HStrings() {
            private final List<String> seen = new ArrayList<>();

            @Override
            public long sending(String text) {
                seen.add(text);
                return seen.size();
            }

            @Override
            public String text(long number) {
                return seen.get((int) number - 1);
            }
        };
        WireWriter out = new WireWriter();
        new Encoder(texts, AnyJson.FORMAT).value(type, ToHost.value(fields), out, 0);
        WireReader in = new WireReader(out.array(), 0, out.size());
        return fromHost.fields(type, new Decoder(texts, AnyJson.FORMAT).arguments(type.fields(), in, 0, 0), false);
    }
}
