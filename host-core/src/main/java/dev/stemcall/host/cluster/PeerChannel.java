package dev.stemcall.host.cluster;

import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.session.OpenRequests;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayDeque;

/** What a messenger keeps for one node: the requests that it has yet to answer, and its messages that have to wait. */
final class PeerChannel {
    final OpenRequests requests;
    final ArrayDeque<byte[]> held = new ArrayDeque<>();

    /** The size of the messages that wait for a ticket. */
    long heldBytes;

    /** What the running step will send if it commits. */
    long reservedBytes;

    /** What messages to it have to wait for; see {@link OutputGate}. */
    long ticket;

    /** How many of this node's hstrings it has been told. */
    int textsSent;

    PeerChannel(TimerQueue time) {
        this.requests = new OpenRequests(time);
    }

    /** A request may have run even if the node never acknowledged it, so every outcome is unknown. */
    void cut(long node) {
        requests.failAll(new Failure(Code.TIMEOUT, "node " + node + " died before it answered"));
    }
}
