package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.sync.Viewer;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import org.jspecify.annotations.Nullable;

/** Sends answers, with the step that gave them, and behind the state that it changed. Belongs to the node's thread. */
public final class AnswerSender {
    private final Payloads payloads;
    private final Journal journal;
    private final Replicator replicator;

    public AnswerSender(Payloads payloads, Journal journal, Replicator replicator) {
        this.payloads = payloads;
        this.journal = journal;
        this.replicator = replicator;
    }

    /** Throws {@code BadValue}. */
    void reply(Viewer client, int ticket, Call call, @Nullable Object value) {
        FrameBuffer frame = payloads.borrow();
        int start = frame.bytes().beginFrame(FrameKind.REPLY);
        frame.bytes().int32(ticket);
        payloads.writeResult(call, value, frame);
        frame.bytes().endFrame(start);
        journal.record(new Delivery(client, frame, payloads));
    }

    void fail(Viewer client, int callId, int ticket, Failure failure) {
        FrameBuffer frame = payloads.borrow();
        frame.bytes().failFrame(callId, ticket, failure.code(), failure.reason());
        client.session().countFailure(failure.code());
        journal.record(new Delivery(client, frame, payloads));
    }

    /** Throws {@code BadValue}. */
    void reply(ReplyContext request, Call call, @Nullable Object value) {
        FrameBuffer result = payloads.borrow();
        payloads.writeResult(call, value, result);
        byte[] bytes = result.bytes().toBytes();
        payloads.release(result);
        journal.onCommit(() -> {
            syncFor(request);
            request.replied(new WireReader(bytes));
        });
    }

    void fail(ReplyContext request, Failure failure) {
        journal.onCommit(() -> {
            syncFor(request);
            request.failed(failure);
        });
    }

    private void syncFor(ReplyContext request) {
        if (!request.isLocal()) {
            replicator.syncAll();
        }
    }
}
