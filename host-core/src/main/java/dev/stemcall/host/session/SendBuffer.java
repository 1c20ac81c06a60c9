package dev.stemcall.host.session;

import dev.stemcall.host.net.Link;
import dev.stemcall.wire.WireWriter;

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

    /** Takes out what was written before anything had been sent. */
    byte[] takeUnsent() {
        byte[] unsent = bytes.toBytes();
        bytes.reset(0);
        return unsent;
    }

    void sendTo(Link link) {
        link.send(bytes.array(), unsentFrom, unsentBytes());
        if (retains) {
            unsentFrom = bytes.size();
        } else {
            bytes.reset(KEEP_BYTES);
        }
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
            unsentFrom -= keptFrom;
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
        shrink();
    }

    /** Makes the frames after the first {@code received} unsent again, or returns false if they aren't all here. */
    boolean rewindTo(long received) {
        boolean possible = acknowledge(received);
        unsentFrom = keptFrom;
        return possible;
    }

    /** Gives back the memory that is not in use, if that is most of it. */
    void shrink() {
        bytes.trim();
    }

    void clear() {
        bytes.reset(0);
        keptFrom = 0;
        unsentFrom = 0;
    }
}
