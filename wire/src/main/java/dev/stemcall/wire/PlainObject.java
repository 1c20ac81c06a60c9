package dev.stemcall.wire;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** Named fields, unlike a dictionary: JavaScript's plain object, or a record whose declaration is not available. */
public final class PlainObject extends LinkedHashMap<String, @Nullable Object> {
    private final @Nullable String recordName;

    public PlainObject() {
        this(null);
    }

    public PlainObject(@Nullable String recordName) {
        this.recordName = recordName;
    }

    /** The Struct or RefType that these fields came from, if any. */
    public @Nullable String recordName() {
        return recordName;
    }
}
