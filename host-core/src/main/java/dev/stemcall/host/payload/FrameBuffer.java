package dev.stemcall.host.payload;

import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Encoder;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireWriter;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Frames that are encoded once and copied to each receiver, with the hstrings that those must know first. Reusable. */
public final class FrameBuffer {
    private static final int KEEP_BYTES = 64 * 1024;

    private final WireWriter bytes = new WireWriter();
    private final BitSet hstrings = new BitSet(0);
    private final Encoder encoder;

    FrameBuffer(HStringTable table) {
        this.encoder = new Encoder(
                new HStrings() {
                    @Override
                    public @Nullable String text(long hash) {
                        return table.text(hash);
                    }

                    @Override
                    public long sending(String text) {
                        int index = table.intern(text);
                        hstrings.set(index);
                        return table.hashAt(index);
                    }
                },
                AnyJson.FORMAT);
    }

    /** Empties it, and returns the writer. */
    public WireWriter begin() {
        hstrings.clear();
        return bytes.reset(KEEP_BYTES);
    }

    public WireWriter bytes() {
        return bytes;
    }

    /** Appends a value. Throws {@code BadValue}. */
    public void write(Type type, @Nullable Object value) {
        encoder.value(type, value, bytes, 0);
    }

    public void append(FrameBuffer other) {
        bytes.bytes(other.bytes.array(), 0, other.bytes.size());
        if (!other.hstrings.isEmpty()) {
            hstrings.or(other.hstrings);
        }
    }

    /** Notes the hstrings that it writes. */
    public Encoder encoder() {
        return encoder;
    }

    /** Indexes into the node's {@link HStringTable}. */
    public BitSet hstrings() {
        return hstrings;
    }
}
