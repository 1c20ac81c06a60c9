package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.access.GetPrototypeNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.stemcall.wire.Scalar;
import org.jspecify.annotations.Nullable;

/** Assigns a property: a number, a boolean, or a plain object with just the fields of its record. */
final class SetNode extends AccessorNode {
    private static final int SHAPES_CACHED = 5;

    @CompilationFinal(dimensions = 1)
    private final TruffleString[] names;

    @CompilationFinal(dimensions = 1)
    private final boolean[] floats;

    @Children
    private final DynamicObjectLibrary[] fields;

    @Child
    private GetPrototypeNode prototypes = GetPrototypeNode.create();

    SetNode(JSContext language, RecordLayout layout) {
        super(language);
        this.names = layout.names();
        this.floats = new boolean[names.length];
        this.fields = new DynamicObjectLibrary[names.length];
        for (int i = 0; i < names.length; i++) {
            floats[i] = layout.fields().get(i).type() == Scalar.FLOAT32;
            fields[i] = DynamicObjectLibrary.getFactory().createDispatched(SHAPES_CACHED);
        }
    }

    @Override
    @Nullable
    Object access(Object slot, AccessorCache cell, Object receiver, Object function, Object value) {
        PropertySlot property = (PropertySlot) slot;
        if (names.length == 0) {
            return isPrimitive(value) && property.write(cell, value) ? Undefined.instance : null;
        }
        Object[] values = value instanceof JSOrdinaryObject object && isPlain(object) ? read(object) : null;
        return values != null && property.writeRecord(cell, values) ? Undefined.instance : null;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isPlain(JSOrdinaryObject object) {
        return object.getShape().getPropertyCount() == names.length
                && prototypes.execute(object) == getRealm().getObjectPrototype();
    }

    @ExplodeLoop
    private Object @Nullable [] read(JSOrdinaryObject object) {
        Object[] values = new Object[names.length];
        boolean primitive = true;
        for (int i = 0; i < names.length; i++) {
            Object value = fields[i].getOrDefault(object, names[i], Undefined.instance);
            primitive &= isPrimitive(value);
            values[i] = floats[i] && value instanceof Double real && Float.isFinite(real.floatValue())
                    ? (Object) real.floatValue()
                    : value;
        }
        return primitive ? values : null;
    }

    private static boolean isPrimitive(Object value) {
        return value instanceof Double || value instanceof Integer || value instanceof Boolean;
    }
}
