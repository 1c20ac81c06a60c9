package dev.stemcall.host.state;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.PatchOp;
import dev.stemcall.wire.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One edit of an array or a dictionary. It holds canonical values, and is encoded alike for clients and for nodes. */
sealed interface Patch {
    /** The most that an operation's own fields take. */
    int OVERHEAD_BYTES = 16;

    /** At least its size on the wire. */
    int bytes();

    void write(Type collection, FrameBuffer out);

    /** Replaces some elements of an array. */
    record Splice(int index, int removed, List<@Nullable Object> added, int bytes) implements Patch {
        @Override
        public void write(Type collection, FrameBuffer out) {
            out.bytes().int8(PatchOp.SPLICE).varint(index).varint(removed).varint(added.size());
            added.forEach(element -> out.write(((ArrayType) collection).element(), element));
        }
    }

    /** Sets a dictionary's entry. */
    record Put(Object key, @Nullable Object value, int bytes) implements Patch {
        @Override
        public void write(Type collection, FrameBuffer out) {
            out.bytes().int8(PatchOp.PUT);
            out.write(((DictionaryType) collection).key(), key);
            out.write(((DictionaryType) collection).value(), value);
        }
    }

    /** Removes a dictionary's entry. */
    record Delete(Object key, int bytes) implements Patch {
        @Override
        public void write(Type collection, FrameBuffer out) {
            out.bytes().int8(PatchOp.DELETE);
            out.write(((DictionaryType) collection).key(), key);
        }
    }
}
