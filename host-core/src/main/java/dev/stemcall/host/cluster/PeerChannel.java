package dev.stemcall.host.cluster;

import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.session.OpenRequests;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.ArrayDeque;

/** What a messenger keeps for one node: the requests that it has yet to answer, and its messages that have to wait. */
final class PeerChannel {
    final OpenRequests requests;
    final ArrayDeque<byte[]> held = new ArrayDeque<>();

    /** The size of the messages that wait for a ticket. */
    long heldBytes;

    /** What messages to it have to wait for; see {@link OutputGate}. */
    long ticket;

    /** How many of this node's hstrings it has been told. */
    int textsSent;

    private long sentBytes;
    private long arrivedBytesAtDeath = -1;

    PeerChannel(TimerQueue time) {
        this.requests = new OpenRequests(time);
    }

    /** Counts as the mailbox does. */
    void sent(byte[] message) {
        sentBytes += message.length + Integer.BYTES;
    }

    /** Waits for the answer to the message that was sent last. */
    void expect(int ticket, long timeoutMillis, ReplyCallback answer) {
        requests.add(ticket, timeoutMillis, new Expected(sentBytes, answer));
    }

    void cut(long node, long unackedBytes) {
        arrivedBytesAtDeath = sentBytes - unackedBytes;
        requests.failAll(new Failure(Code.UNAVAILABLE, "node " + node + " died before it answered"));
    }

    /** A request that a node had acknowledged before it died may have run, so its outcome is unknown. */
    private final class Expected implements ReplyCallback {
        private final long upToBytes;
        private final ReplyCallback answer;

        Expected(long upToBytes, ReplyCallback answer) {
            this.upToBytes = upToBytes;
            this.answer = answer;
        }

        @Override
        public void replied(WireReader result) {
            answer.replied(result);
        }

        @Override
        public void failed(Failure failure) {
            answer.failed(upToBytes <= arrivedBytesAtDeath ? new Failure(Code.TIMEOUT, failure.reason()) : failure);
        }
    }
}
