package dev.stemcall.host.net;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of a file that a Range header asks for, from {@code start} up to but without {@code end}. */
record ByteRange(long start, long end) {
    private static final Pattern ONE_RANGE = Pattern.compile("bytes=(?:(\\d{1,18})-(\\d{1,18})?|-(\\d{1,18}))");

    /** Null for a header that is malformed or names several ranges, which a server may ignore. */
    static @Nullable ByteRange parse(String header, long size) {
        Matcher range = ONE_RANGE.matcher(header);
        if (!range.matches()) {
            return null;
        } else if (range.group(3) != null) {
            return new ByteRange(Math.max(0, size - Long.parseLong(range.group(3))), size);
        }
        long end = range.group(2) == null ? size : Math.min(size, Long.parseLong(range.group(2)) + 1);
        return new ByteRange(Long.parseLong(range.group(1)), end);
    }

    long length() {
        return Math.max(0, end - start);
    }
}
