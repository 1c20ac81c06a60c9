package dev.stemcall.host.storage;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Text;
import java.nio.charset.StandardCharsets;

/** The size limits of {@code Host.storage}. docs/reference/storage.md lists the same figures. */
public final class StorageLimits {
    public static final int MAX_KEY_BYTES = 1024;
    public static final int MAX_VALUE_BYTES = 4 << 20;

    /** Room for RefTypes at their deepest, with collections between them and an {@code any} at the bottom. */
    public static final int MAX_DEPTH = 256;

    public static final int MAX_UPDATE_KEYS = 100;
    public static final int MAX_LIST_ENTRIES = 1000;
    public static final int MAX_LIST_BYTES = 32 << 20;
    public static final int MAX_QUEUED_OPERATIONS = 100_000;
    public static final int MAX_QUEUED_BYTES = 128 << 20;

    private StorageLimits() {}

    static String key(String key) {
        if (key.isEmpty()) {
            throw new IllegalArgumentException("a storage key can't be empty");
        }
        return keyPart(key);
    }

    static String keyPart(String text) {
        return name("a storage key", text);
    }

    /**
     * Checks text that goes into an index. Half a surrogate pair is rejected here, not replaced: two names must never
     * mean one row.
     */
    public static String name(String what, String text) {
        boolean surelyFits = text.length() <= MAX_KEY_BYTES / 3;
        if (!surelyFits
                && (text.length() > MAX_KEY_BYTES || text.getBytes(StandardCharsets.UTF_8).length > MAX_KEY_BYTES)) {
            throw new IllegalArgumentException(what + " is over " + MAX_KEY_BYTES + " bytes of UTF-8");
        } else if (!Text.wellFormed(text).equals(text)) {
            throw new IllegalArgumentException(what + " can't hold half a surrogate pair");
        }
        return text;
    }

    public static Failure listTooLarge(long maxBytes) {
        return new Failure(Code.TOO_LARGE, "the listed values are over " + maxBytes + " bytes; lower the limit");
    }

    static void count(String what, int count, int max) {
        if (count < 1 || count > max) {
            throw new IllegalArgumentException(what + " must be from 1 to " + max + ", not " + count);
        }
    }
}
