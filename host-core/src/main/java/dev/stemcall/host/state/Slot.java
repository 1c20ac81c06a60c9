package dev.stemcall.host.state;

import dev.stemcall.contract.model.Persist;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.InitialValue;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.ZeroValue;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** One property's place in a {@link Layout}, with what is worked out once from its declaration. Immutable. */
public final class Slot {
    public final int index;
    public final Property property;
    public final Type type;
    public final boolean saved;

    /** Whether other nodes with members in the area need it. */
    public final boolean replicated;

    public final @Nullable Quantizer quantizer;

    /** The array or dictionary type, if its value is a live view. */
    final @Nullable Type collection;

    final @Nullable Object zero;
    final @Nullable Object initial;

    Slot(int index, Property property) {
        this.index = index;
        this.property = property;
        this.type = property.type();
        this.saved = property.persist() != Persist.NONE;
        this.replicated = property.sync() != Sync.NONE || property.location();
        BigDecimal precision = property.precision();
        this.quantizer = precision == null ? null : new Quantizer(type, precision);
        Type inner = type instanceof NullableType nullable ? nullable.inner() : type;
        this.collection = inner instanceof ArrayType || inner instanceof DictionaryType ? inner : null;
        this.zero = ZeroValue.of(type);
        this.initial = property.initial() != null ? property.initial() : InitialValue.of(type);
    }

    @Override
    public String toString() {
        return property.toString();
    }
}
