package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;

/** Gives a new object of the API its {@link AccessorCache}. */
final class AttachNode extends JavaScriptRootNode {
    AttachNode(JSContext language) {
        super(language.getLanguage(), null, null);
    }

    @Override
    public Object execute(VirtualFrame frame) {
        Object[] arguments = frame.getArguments();
        attach(JSArguments.getUserArgument(arguments, 0), JSArguments.getUserArgument(arguments, 1));
        return Undefined.instance;
    }

    /** A script can reach a handle's constructor, and pass it anything. */
    @TruffleBoundary
    private void attach(Object object, Object subject) {
        if (getRealm().getEnv().isHostObject(subject)) {
            AccessorCache cell = new AccessorCache(getRealm().getEnv().asHostObject(subject));
            JSObjectUtil.putHiddenProperty((JSDynamicObject) object, AccessorCache.KEY, cell);
        }
    }
}
