package dev.stemcall.host.sync;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;

/** One object's latest published changes, encoded once for all clients that are up to date. It is reused for the next. */
final class Delta {
    /** Entries of a Change frame, for every viewer and for the owner alone. */
    final FrameBuffer common;

    final FrameBuffer ownerOnly;

    /** The version before them. */
    long since;

    boolean jump;

    /** Differs for each delta, so that a client who sees a player in two areas gets it once. */
    long serial;

    Delta(Payloads payloads) {
        this.common = payloads.borrow();
        this.ownerOnly = payloads.borrow();
    }
}
