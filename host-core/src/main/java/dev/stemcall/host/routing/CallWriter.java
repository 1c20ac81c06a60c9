package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * Encodes calls and answers. Each method ends by sending the property changes that are pending, so that those arrive ahead
 * of what it wrote. Belongs to the node's thread.
 */
final class CallWriter {
    private final Payloads payloads;
    private final World world;

    CallWriter(Payloads payloads, World world) {
        this.payloads = payloads;
        this.world = world;
    }

    /** Writes a one-way call for clients, and returns the size of the payload, with which the frame ends. */
    int frame(
            FrameBuffer frame, Call call, long sender, @Nullable WorldObject addressed, @Nullable Object[] arguments) {
        WireWriter out = frame.bytes();
        int start = out.beginFrame(sender == 0 ? FrameKind.CALL : FrameKind.RELAYED);
        out.int32(call.id());
        if (sender != 0) {
            out.int64(sender);
        }
        if (addressed != null) {
            out.int64(addressed.id());
        }
        int payloadBytes = payloads.writeArguments(call, arguments, frame);
        out.endFrame(start);
        world.sight().flushChanges();
        return payloadBytes;
    }

    /** The arguments alone, in a borrowed buffer. */
    FrameBuffer payload(Call call, @Nullable Object[] arguments) {
        FrameBuffer out = payloads.borrow();
        payloads.writeArguments(call, arguments, out);
        world.sight().flushChanges();
        return out;
    }

    void reply(Session session, int ticket, Call call, @Nullable Object value) {
        FrameBuffer frame = payloads.borrow();
        int start = frame.bytes().beginFrame(FrameKind.REPLY);
        frame.bytes().int32(ticket);
        payloads.writeResult(call, value, frame);
        frame.bytes().endFrame(start);
        world.sight().flushChanges();
        session.send(frame);
        payloads.release(frame);
    }

    void reply(ReplyContext request, Call call, @Nullable Object value) {
        FrameBuffer result = payloads.borrow();
        payloads.writeResult(call, value, result);
        world.sight().flushChanges();
        request.replied(new WireReader(result.bytes().array(), 0, result.bytes().size()));
        payloads.release(result);
    }
}
