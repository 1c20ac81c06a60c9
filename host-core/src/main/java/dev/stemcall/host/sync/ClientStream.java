package dev.stemcall.host.sync;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one client's frames to its session, with the Time and Kind frames that they need. */
final class ClientStream {
    /** What the clients of one node share. */
    static final class Shared {
        final Payloads payloads;
        final WorldEncoder encoder;
        final Journal journal;
        final FrameBuffer scratch;
        private final FrameBuffer timeFrame;
        private final Clock clock;
        private final ArrayDeque<ChangeBatch> spareBatches = new ArrayDeque<>();
        private final List<ClientStream> withBatch = new ArrayList<>();
        long nowMillis;

        Shared(Payloads payloads, Journal journal, Clock clock) {
            this.payloads = payloads;
            this.encoder = new WorldEncoder(payloads);
            this.journal = journal;
            this.clock = clock;
            this.scratch = payloads.borrow();
            this.timeFrame = payloads.borrow();
        }

        /** Reads the clock, for the frames that follow. */
        void tick() {
            long now = clock.epochMillis();
            if (now != nowMillis) {
                nowMillis = now;
                WireWriter out = timeFrame.begin();
                int start = out.beginFrame(FrameKind.TIME);
                out.int32((int) now).endFrame(start);
            }
        }

        void sendBatches() {
            withBatch.forEach(ClientStream::sendBatch);
            withBatch.clear();
        }
    }

    private static final int MAX_SPARE_BATCHES = 1024;

    final Session session;
    private final Shared shared;
    private final BitSet knownKinds = new BitSet(0);
    private long timeMillis;

    /** This client's changes of the sync that is under way. */
    private @Nullable ChangeBatch batch;

    ClientStream(Session session, Shared shared) {
        this.session = session;
        this.shared = shared;
    }

    boolean isBatching() {
        return batch != null;
    }

    ChangeBatch batch() {
        if (batch == null) {
            batch = shared.spareBatches.isEmpty() ? new ChangeBatch(shared.payloads) : shared.spareBatches.pop();
            shared.withBatch.add(this);
        }
        return batch;
    }

    void sendBatch() {
        ChangeBatch full = batch;
        if (full != null) {
            batch = null;
            if (!full.isEmpty()) {
                sendState(full.frames(), full.ticket);
            }
            full.clear();
            if (shared.spareBatches.size() < MAX_SPARE_BATCHES) {
                shared.spareBatches.push(full);
            }
        }
    }

    void sendState(FrameBuffer frames, long ticket) {
        sendBatch();
        if (timeMillis != shared.nowMillis) {
            timeMillis = shared.nowMillis;
            session.send(shared.timeFrame, 0);
        }
        session.send(frames, ticket);
    }

    /** Frames that wait in a backlog may be overtaken, so they bring their Kind along, and the client doesn't count as having it. */
    void writeKind(KindTable table, boolean sentAtOnce, WireWriter out) {
        if (!knownKinds.get(table.number)) {
            knownKinds.set(table.number, sentAtOnce);
            out.bytes(table.frame);
        }
    }
}
