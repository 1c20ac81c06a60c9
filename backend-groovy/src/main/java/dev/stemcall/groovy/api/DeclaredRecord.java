package dev.stemcall.groovy.api;

import dev.stemcall.wire.RecordValue;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.codehaus.groovy.runtime.FormatHelper;
import org.jspecify.annotations.Nullable;

/** A Struct's or RefType's value. Its fields can't be assigned, so one read from a property can't be changed in vain. */
public abstract class DeclaredRecord<R extends DeclaredRecord<R>> extends GeneratedObject {
    final RecordClass shape;
    final @Nullable Object[] values;

    protected DeclaredRecord(RecordClass shape, @Nullable Object[] values) {
        this.shape = shape;
        this.values = values;
    }

    protected DeclaredRecord(RecordClass shape, Map<?, ?> fields) {
        this(shape, shape.check(fields));
    }

    protected final @Nullable Object $get(int index) {
        return values[index];
    }

    /** The same, but for the fields named. */
    @SuppressWarnings("unchecked")
    public R copyWith(Map<?, ?> changes) {
        Map<Object, @Nullable Object> fields = new LinkedHashMap<>(toMap());
        changes.forEach((name, value) -> fields.put(name.toString(), value));
        return (R) shape.make(shape.check(fields));
    }

    public Map<String, @Nullable Object> toMap() {
        return new LinkedHashMap<>(new RecordValue(shape.type, values).toPlainObject());
    }

    @Override
    public @Nullable Object getProperty(String name) {
        int index = shape.indexOf(name);
        return index < 0 ? getMetaClass().getProperty(this, name) : values[index];
    }

    @Override
    public void setProperty(String name, @Nullable Object value) {
        throw new UnsupportedOperationException(
                "this " + shape.type + " is frozen; make a changed copy with copyWith(" + name + ": ...)");
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof DeclaredRecord<?> that
                && shape.equals(that.shape)
                && Arrays.deepEquals(values, that.values);
    }

    @Override
    public final int hashCode() {
        return Arrays.deepHashCode(values);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", shape.type + "(", ")");
        toMap().forEach((name, value) -> text.add(name + ": " + FormatHelper.toString(value)));
        return text.toString();
    }
}
