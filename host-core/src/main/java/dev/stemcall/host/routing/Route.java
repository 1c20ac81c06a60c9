package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.wire.FrameKind;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A call with what runs it on this node.
 *
 * @param handler its server or node handler; null for a call that only clients receive
 * @param guard its relay's guard, if it has one
 * @param calls how often clients have sent a call of this name, in any version of the scripts
 */
record Route(Call call, @Nullable Binding handler, @Nullable Binding guard, AtomicLong calls) {
    /** Only the node's thread counts, so this needs no atomic step. */
    void countCall() {
        calls.setOpaque(calls.getPlain() + 1);
    }

    /** Whether a client may send it in this kind of frame. */
    boolean takes(int frameKind) {
        if (frameKind == FrameKind.INPUT) {
            return isInput();
        }
        return frameKind == FrameKind.RELAY
                ? call.relayable()
                : call.target() == Target.SERVER && call.request() == (frameKind == FrameKind.REQUEST);
    }

    boolean isInput() {
        return call.options().inputRate() > 0;
    }
}
