package dev.stemcall.host.routing;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.sync.Viewer;
import dev.stemcall.host.transaction.Effect;

/** Frames for one of this node's clients, which go if their step commits. The buffer is borrowed. */
record Delivery(Viewer client, FrameBuffer frames, Payloads payloads) implements Effect {
    @Override
    public void commit() {
        client.send(frames, null);
        payloads.release(frames);
    }
}
