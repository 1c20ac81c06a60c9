package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.access.PropertyGetNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.jspecify.annotations.Nullable;

/** The body of an accessor. Graal compiles it into the script that uses it, up to the methods that are marked as boundaries. */
abstract class AccessorNode extends JavaScriptRootNode {
    /** Where a function keeps which property it is for. */
    static final HiddenKey SLOT = new HiddenKey("slot");

    private static final TruffleString FALLBACK = Strings.fromJavaString("fallback");

    @Child
    private PropertyGetNode slots;

    @Child
    private PropertyGetNode cells;

    AccessorNode(JSContext language) {
        super(language.getLanguage(), null, null);
        this.slots = PropertyGetNode.createGetHidden(SLOT, language);
        this.cells = PropertyGetNode.createGetHidden(AccessorCache.KEY, language);
    }

    /** Gives null to leave the work to the fallback. */
    abstract @Nullable Object access(Object slot, AccessorCache cell, Object receiver, Object function, Object value);

    @Override
    public final Object execute(VirtualFrame frame) {
        Object[] arguments = frame.getArguments();
        Object receiver = JSArguments.getThisObject(arguments);
        Object function = JSArguments.getFunctionObject(arguments);
        Object value = JSArguments.getUserArgumentCount(arguments) > 0
                ? JSArguments.getUserArgument(arguments, 0)
                : Undefined.instance;
        Object result = receiver instanceof JSObject && cells.getValue(receiver) instanceof AccessorCache cell
                ? access(slots.getValue(function), cell, receiver, function, value)
                : null;
        return result != null ? result : fallback(receiver, function, value);
    }

    @TruffleBoundary
    static Object fallback(Object receiver, Object function, Object value) {
        return JSRuntime.call(JSObject.get((JSDynamicObject) function, FALLBACK), receiver, new Object[] {value});
    }

    @Override
    public final boolean isInternal() {
        return true;
    }
}
