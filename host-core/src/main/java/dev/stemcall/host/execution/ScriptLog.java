package dev.stemcall.host.execution;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** What scripts print, up to {@code limits.log_chars}: they often print what a client sent. Safe for any thread. */
final class ScriptLog extends LegacyAbstractLogger {
    private static final Logger LOG = LoggerFactory.getLogger("script");
    private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** An entry's time and level count too, or empty ones would be free. */
    private static final int ENTRY_CHARS = 40;

    private final int limit;
    private final Clock clock;
    private long windowEndNanos;
    private long chars;
    private boolean warned;

    ScriptLog(int limit, Clock clock) {
        this.limit = limit;
        this.clock = clock;
        this.windowEndNanos = clock.nanos();
        this.name = LOG.getName();
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable error) {
        String text = String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments));
        if (limit == 0 || admit(ENTRY_CHARS + text.length())) {
            LOG.atLevel(level).setCause(error).log("{}", text);
        }
    }

    private synchronized boolean admit(int size) {
        long now = clock.nanos();
        if (now - windowEndNanos >= 0) {
            windowEndNanos = now + WINDOW_NANOS;
            chars = 0;
            warned = false;
        }
        if (chars + size <= limit) {
            chars += size;
            return true;
        } else if (!warned) {
            warned = true;
            LOG.warn(
                    "Scripts logged more than {} characters within 10 s (limits.log_chars); the rest is dropped",
                    limit);
        }
        return false;
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    public boolean isTraceEnabled() {
        return LOG.isTraceEnabled();
    }

    @Override
    public boolean isDebugEnabled() {
        return LOG.isDebugEnabled();
    }

    @Override
    public boolean isInfoEnabled() {
        return LOG.isInfoEnabled();
    }

    @Override
    public boolean isWarnEnabled() {
        return LOG.isWarnEnabled();
    }

    @Override
    public boolean isErrorEnabled() {
        return LOG.isErrorEnabled();
    }
}
