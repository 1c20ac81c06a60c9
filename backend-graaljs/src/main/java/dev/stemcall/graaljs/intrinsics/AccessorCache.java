package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.object.HiddenKey;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the accessors keep in one object of the API: its Java object, and the values that were last read from it. */
final class AccessorCache {
    static final HiddenKey KEY = new HiddenKey("cell");

    private static final Object[] NONE = {};

    final Object subject;

    /** By property: the host's value, and then the script's. */
    @Nullable
    Object[] records = NONE;

    /** The same, by list. */
    @Nullable
    Object[] lists = NONE;

    AccessorCache(Object subject) {
        this.subject = subject;
    }

    /** The script's value, if it was made from this very one. */
    @SuppressWarnings("ReferenceEquality")
    static @Nullable Object find(@Nullable Object[] pairs, int index, Object source) {
        return 2 * index < pairs.length && pairs[2 * index] == source ? pairs[2 * index + 1] : null;
    }

    static @Nullable Object[] with(@Nullable Object[] pairs, int index, Object source, Object value) {
        @Nullable Object[] room = 2 * index < pairs.length ? pairs : Arrays.copyOf(pairs, 2 * index + 2);
        room[2 * index] = source;
        room[2 * index + 1] = value;
        return room;
    }
}
