package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import dev.stemcall.contract.model.Property;
import dev.stemcall.host.api.model.Member;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Makes the accessors, as functions of the context that the calling thread has entered. */
public final class Intrinsics {
    private record Key(JSContext language, String name, Object variant) {}

    private static final Map<Key, JSFunctionData> CODE = new ConcurrentHashMap<>();

    private Intrinsics() {}

    /** The function {@code (object, subject)} that lets the accessors work on an object of the API. */
    public static Object attacher() {
        return function("attach", "", AttachNode::new, AttachNode.class);
    }

    /** Whether the property holds a number, a boolean, or a record of those. */
    public static boolean supports(Property property) {
        return RecordLayout.of(property.type()) != null;
    }

    /** Takes the property's place among those of its kind. */
    public static Object getter(Property property, int index) {
        RecordLayout layout = Objects.requireNonNull(RecordLayout.of(property.type()));
        return function("get", layout, language -> new GetNode(language, layout), new PropertySlot(property, index));
    }

    public static Object setter(Property property, int index) {
        RecordLayout layout = Objects.requireNonNull(RecordLayout.of(property.type()));
        return function("set", layout, language -> new SetNode(language, layout), new PropertySlot(property, index));
    }

    /** Takes the member's place among the lists of its type. */
    public static Object listGetter(Member member, int index) {
        return function("list", "", ListNode::new, new ListNode.Slot(member, index));
    }

    static Object function(String name, Object variant, Function<JSContext, RootNode> code, Object slot) {
        JSRealm realm = JSRealm.get(null);
        JSContext language = realm.getContext();
        JSFunctionData data = CODE.computeIfAbsent(
                new Key(language, name, variant),
                _ -> JSFunctionData.createCallOnly(
                        language, code.apply(language).getCallTarget(), 0, Strings.fromJavaString(name)));
        JSFunctionObject function = JSFunction.create(realm, data);
        JSObjectUtil.putHiddenProperty(function, AccessorNode.SLOT, slot);
        return function;
    }
}
