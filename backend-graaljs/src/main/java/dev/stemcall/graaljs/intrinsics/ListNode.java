package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.stemcall.host.api.model.Member;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a list such as {@code area.entities}. While the host gives the same list, each read makes a new Array over the same
 * elements, which GraalJS copies before the first change, as it does for a literal.
 */
final class ListNode extends AccessorNode {
    record Slot(Member member, int index) {}

    /** Far enough for the first tier, and not for the last. */
    private static final int PROMOTION_COUNT = 10_000;

    private final JSContext language;
    private boolean iteratorPromoted;

    ListNode(JSContext language) {
        super(language);
        this.language = language;
    }

    @Override
    @Nullable
    Object access(Object slot, AccessorCache cell, Object receiver, Object function, Object unused) {
        if (CompilerDirectives.inCompiledCode() && !iteratorPromoted) {
            promoteIterator();
        }
        Object[] elements = elements((Slot) slot, cell, receiver, function, unused);
        return elements == null ? null : JSArray.createConstantObjectArray(language, getRealm(), elements);
    }

    /** A timer reads a list too seldom for this to be compiled on its own, so it goes into its callers' first tier. */
    @Override
    protected boolean isTrivial() {
        return true;
    }

    /** The same goes for the function that begins a for-of loop, which Graal is told to compile once a reader has been. */
    @TruffleBoundary
    private void promoteIterator() {
        iteratorPromoted = true;
        CallTarget values =
                JSFunction.getCallTarget((JSFunctionObject) getRealm().getArrayProtoValuesIterator());
        LoopNode.reportLoopCount(((RootCallTarget) values).getRootNode(), PROMOTION_COUNT);
    }

    @TruffleBoundary
    private static Object @Nullable [] elements(
            Slot slot, AccessorCache cell, Object receiver, Object function, Object unused) {
        Object source;
        try {
            source = Objects.requireNonNull(slot.member.read(cell.subject));
        } catch (RuntimeException failed) {
            return null;
        }
        if (AccessorCache.find(cell.lists, slot.index, source) instanceof Object[] known) {
            return known;
        } else if (fallback(receiver, function, unused) instanceof JSArrayObject array) {
            Object[] elements = JSAbstractArray.toArray(array);
            cell.lists = AccessorCache.with(cell.lists, slot.index, source, elements);
            return elements;
        }
        return null;
    }
}
