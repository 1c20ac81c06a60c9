package dev.stemcall.host.sync;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;

/** Collects deltas into Change frames of a moderate size. Reusable. */
final class ChangeBatch {
    /** A client checks a whole frame before it applies any of it, and acknowledges only whole frames. */
    private static final int FRAME_BYTES = 8 * 1024;

    private static final int NO_FRAME = -1;

    private final FrameBuffer frames;
    private final int frameBytes;
    private int openFrame = NO_FRAME;

    /** What the frames have to wait for. */
    long ticket;

    ChangeBatch(Payloads payloads) {
        this.frames = payloads.borrow();
        this.frameBytes = Math.min(FRAME_BYTES, payloads.ceiling());
    }

    /** The entries must fit one frame. */
    void add(Replica replica, FrameBuffer entries) {
        if (entries.bytes().size() > 0) {
            makeRoom(entries.bytes().size(), replica.ticket);
            frames.append(entries);
        }
    }

    /** The same for entries that have no hstrings. */
    void add(byte[] entries, int start, int size, long waitFor) {
        makeRoom(size, waitFor);
        frames.bytes().bytes(entries, start, size);
    }

    private void makeRoom(int size, long waitFor) {
        WireWriter out = frames.bytes();
        if (openFrame != NO_FRAME && out.size() - openFrame + size > frameBytes) {
            frames();
        }
        openFrame = openFrame == NO_FRAME ? out.beginFrame(FrameKind.CHANGE) : openFrame;
        ticket = Math.max(ticket, waitFor);
    }

    /** Ends the open frame. Other frames may be appended. */
    FrameBuffer frames() {
        if (openFrame != NO_FRAME) {
            frames.bytes().endFrame(openFrame);
            openFrame = NO_FRAME;
        }
        return frames;
    }

    boolean isEmpty() {
        return frames.bytes().size() == 0;
    }

    void clear() {
        frames.begin();
        openFrame = NO_FRAME;
        ticket = 0;
    }
}
