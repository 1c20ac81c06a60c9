package dev.stemcall.host.state;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.wire.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * The latest edits of one collection, so that a receiver that is some versions behind gets those and not the whole value.
 * It never holds much more than the value would take to send.
 */
final class PatchLog {
    /** Even the log of a small collection may hold this much. */
    private static final int MIN_BYTES = 128;

    private static final int MAX_BYTES = 64 * 1024;

    private record Entry(long version, Patch patch) {}

    private final ArrayDeque<Entry> entries = new ArrayDeque<>(0);
    private long bytes;

    /** A receiver that has this version, or a later one, can catch up from the log. */
    private long completeSince;

    PatchLog(long completeSince) {
        this.completeSince = completeSince;
    }

    void add(long version, Patch patch, long valueBytes) {
        entries.add(new Entry(version, patch));
        bytes += patch.bytes();
        while (bytes > Math.clamp(valueBytes, MIN_BYTES, MAX_BYTES)) {
            Entry oldest = entries.remove();
            bytes -= oldest.patch().bytes();
            completeSince = Math.max(completeSince, oldest.version());
        }
    }

    /** Writes the edits after a version, or returns false if some are gone. */
    boolean write(long since, Type collection, FrameBuffer out) {
        if (since < completeSince) {
            return false;
        }
        List<Patch> newer = new ArrayList<>();
        for (Entry entry : entries.reversed()) {
            if (entry.version() <= since) {
                break;
            }
            newer.add(entry.patch());
        }
        newer.reversed().forEach(patch -> patch.write(collection, out));
        return true;
    }
}
