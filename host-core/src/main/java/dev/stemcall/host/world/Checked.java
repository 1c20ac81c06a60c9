package dev.stemcall.host.world;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * A canonical copy of a value that fits its type.
 *
 * @param bytes its size on the wire
 */
record Checked(@Nullable Object value, int bytes) {
    /** Going through the codec gives properties exactly the rules of calls. Throws {@code BadValue}. */
    static Checked of(Type type, @Nullable Object value, Payloads payloads) {
        FrameBuffer scratch = payloads.borrow();
        WireWriter out = scratch.bytes();
        scratch.encoder().value(type, value, out, 0);
        Checked checked =
                new Checked(payloads.decoder().value(type, new WireReader(out.array(), 0, out.size()), 0), out.size());
        payloads.release(scratch);
        return checked;
    }
}
