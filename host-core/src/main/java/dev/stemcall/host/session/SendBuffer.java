package dev.stemcall.host.session;

import dev.stemcall.host.net.Link;
import dev.stemcall.host.transaction.OutputGate;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The counted frames of one session: those not yet sent, and before them, if it can resume, those not yet acknowledged.
 * Belongs to the node's thread.
 */
final class SendBuffer {
    private static final int KEEP_BYTES = 64 * 1024;

    private final WireWriter bytes = new WireWriter();
    private final boolean retains;

    /** Where the first frame that is still kept starts, and how many came before it. */
    private int keptFrom;

    private long framesDropped;
    private int unsentFrom;

    /** The end of what any link has been sent. After a rewind it lies ahead of {@link #unsentFrom}. */
    private int sentUpTo;

    /** The frames before this one were dropped although the client had not confirmed them. */
    private long framesForgotten;

    /** From a place on, frames wait for a ticket. Places count every byte that was ever written. */
    private record Hold(long place, long ticket) {}

    private final ArrayDeque<Hold> holds = new ArrayDeque<>(0);
    private long bytesDropped;

    SendBuffer(boolean retains) {
        this.retains = retains;
    }

    WireWriter writer() {
        return bytes;
    }

    int unsentBytes() {
        return bytes.size() - unsentFrom;
    }

    int keptBytes() {
        return bytes.size() - keptFrom;
    }

    /** The memory that it takes, used or not. */
    int heldBytes() {
        return bytes.array().length;
    }

    /** Makes what is written from now on wait for a ticket. Returns false if it does so already. */
    boolean hold(long ticket) {
        return ticket > lastTicket() && holds.add(new Hold(bytesDropped + bytes.size(), ticket));
    }

    /** What the last frame waits for, or 0. */
    long lastTicket() {
        return holds.isEmpty() ? 0 : holds.getLast().ticket();
    }

    byte[] copyKept() {
        return Arrays.copyOfRange(bytes.array(), keptFrom, bytes.size());
    }

    /** Takes over what another node's buffer held. */
    void restore(SessionState state) {
        bytes.bytes(state.frames());
        unsentFrom = state.sentBytes();
        sentUpTo = unsentFrom;
        framesDropped = state.framesDropped();
    }

    byte[] copyUnsent() {
        return Arrays.copyOfRange(bytes.array(), unsentFrom, bytes.size());
    }

    /** Sends all that need not wait, in one write with {@code prefix} if there is one. Returns how much of its own that was. */
    int sendTo(Link link, OutputGate gate, @Nullable WireWriter prefix) {
        while (!holds.isEmpty() && gate.isOpen(holds.getFirst().ticket())) {
            holds.remove();
        }
        int end = holds.isEmpty() ? bytes.size() : (int) (holds.getFirst().place() - bytesDropped);
        int length = end - unsentFrom;
        if (prefix != null) {
            prefix.bytes(bytes.array(), unsentFrom, length);
            link.send(prefix.array(), 0, prefix.size());
        } else if (length > 0) {
            link.send(bytes.array(), unsentFrom, length);
        }
        if (length == 0) {
            return 0;
        }
        if (retains) {
            unsentFrom = end;
            sentUpTo = Math.max(sentUpTo, end);
        } else if (holds.isEmpty()) {
            bytes.reset(KEEP_BYTES);
        } else {
            bytes.dropFirst(end);
            bytesDropped += end;
        }
        return length;
    }

    /** Drops frames until {@code count} are gone in all. Returns whether exactly that many now are. */
    boolean acknowledge(long count) {
        byte[] array = bytes.array();
        for (; framesDropped < count && keptFrom < unsentFrom; framesDropped++) {
            int size = 0;
            int shift = 0;
            do {
                size |= (array[keptFrom] & 0x7f) << shift;
                shift += 7;
            } while (array[keptFrom++] < 0);
            keptFrom += size;
        }
        if (keptFrom > keptBytes()) {
            bytes.dropFirst(keptFrom);
            bytesDropped += keptFrom;
            unsentFrom -= keptFrom;
            sentUpTo -= keptFrom;
            keptFrom = 0;
        }
        return framesDropped == count;
    }

    long framesDropped() {
        return framesDropped;
    }

    /** Stops keeping what was sent. A resume then works only if all of that had arrived. */
    void forgetSent() {
        acknowledge(Long.MAX_VALUE);
        framesForgotten = framesDropped;
        shrink();
    }

    /** Whether the client has confirmed more than this count since, so that it comes from a link that it has given up. */
    boolean isOutdated(long received) {
        return received >= framesForgotten && received < framesDropped;
    }

    /** Of the kept bytes, those that the client may have. */
    int sentBytes() {
        return sentUpTo - keptFrom;
    }

    /** Makes the frames after the first {@code received} unsent again, or returns false if they aren't all here. */
    boolean rewindTo(long received) {
        unsentFrom = sentUpTo;
        boolean possible = acknowledge(received);
        unsentFrom = keptFrom;
        return possible;
    }

    /** Gives back the memory that is not in use, if that is most of it. */
    void shrink() {
        bytes.trim();
    }

    void clear() {
        holds.clear();
        bytes.reset(0);
        keptFrom = 0;
        unsentFrom = 0;
        sentUpTo = 0;
    }
}
