package dev.stemcall.groovy.api;

import dev.stemcall.contract.model.Property;
import dev.stemcall.groovy.types.TypeNames;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import org.jspecify.annotations.Nullable;

/** A declared property. A number, a text or a record of those passes without being examined or copied. */
final class PropertyAccessor implements Accessor {
    private final Property property;
    private final FromHost fromHost;
    private final boolean asItIs;
    private final @Nullable RecordClass plainRecord;

    PropertyAccessor(Property property, FromHost fromHost) {
        Type type = TypeNames.withoutNull(property.type());
        RecordClass shape = type instanceof RecordType record ? fromHost.shape(record.name()) : null;
        this.property = property;
        this.fromHost = fromHost;
        this.asItIs = type instanceof Scalar && type != Scalar.ANY;
        this.plainRecord = shape != null && shape.plain ? shape : null;
    }

    @Override
    public @Nullable Object read(ApiObject handle) {
        Object value = ((Handle) handle).object.get(property);
        if (asItIs) {
            return value;
        }
        return plainRecord != null && value instanceof RecordValue record
                ? plainRecord.make(record.values())
                : fromHost.held(property.type(), value);
    }

    @Override
    public boolean isWritable() {
        return true;
    }

    @Override
    public void write(ApiObject handle, @Nullable Object value) {
        ScriptApi.assign(((Handle) handle).object, property, ToHost.value(value));
    }
}
