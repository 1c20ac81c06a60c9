package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.access.CreateObjectNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSShape;
import dev.stemcall.wire.RecordValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a property. A record becomes a plain object that is frozen from the start. */
final class GetNode extends AccessorNode {
    private static final int SHAPES_CACHED = 3;

    @CompilationFinal(dimensions = 1)
    private final TruffleString[] names;

    @Children
    private final DynamicObjectLibrary[] fields;

    @Child
    private DynamicObjectLibrary freezer = DynamicObjectLibrary.getFactory().createDispatched(SHAPES_CACHED);

    @Child
    private CreateObjectNode objects;

    GetNode(JSContext language, RecordLayout layout) {
        super(language);
        this.names = layout.names();
        this.fields = new DynamicObjectLibrary[names.length];
        Arrays.setAll(fields, _ -> DynamicObjectLibrary.getFactory().createDispatched(SHAPES_CACHED));
        this.objects = CreateObjectNode.create(language);
    }

    @Override
    @Nullable
    Object access(Object slot, AccessorCache cell, Object receiver, Object function, Object unused) {
        PropertySlot property = (PropertySlot) slot;
        Object value = property.read(cell);
        if (names.length == 0) {
            return number(value);
        } else if (value instanceof RecordValue record) {
            Object made = frozen(record.values());
            property.remember(cell, record, made);
            return made;
        }
        return value;
    }

    @ExplodeLoop
    private Object frozen(@Nullable Object[] values) {
        JSObject object = objects.execute(getRealm());
        for (int i = 0; i < names.length; i++) {
            fields[i].putWithFlags(
                    object, names[i], number(values[i]), JSAttributes.notConfigurableEnumerableNotWritable());
        }
        freezer.setShapeFlags(object, freezer.getShapeFlags(object) | JSShape.FROZEN_FLAGS);
        return object;
    }

    /** JavaScript has no floats or longs. */
    private static @Nullable Object number(@Nullable Object value) {
        if (value instanceof Float real) {
            return (double) real;
        } else if (value instanceof Long whole) {
            return whole == whole.intValue() ? (Object) whole.intValue() : (Object) whole.doubleValue();
        }
        return value;
    }
}
