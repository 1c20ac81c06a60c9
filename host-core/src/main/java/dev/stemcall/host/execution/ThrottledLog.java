package dev.stemcall.host.execution;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.event.Level;

/** Logs a message the first time in a time window, and then only counts its repeats. Belongs to the script thread. */
public final class ThrottledLog {
    private static final long WINDOW_MILLIS = 10_000;
    private static final int MAX_SUBJECTS = 256;
    private static final int MAX_DETAILS = 5;
    private static final int MAX_DETAILS_IN_TESTS = 200;
    private static final int MAX_QUOTED_CHARS = 2000;

    /** What one subject has logged, and how much it has held back. */
    private static final class Window {
        final Set<String> details = new HashSet<>();
        long repeats;
    }

    private final TimerQueue time;
    private final int maxDetails;
    private final Map<String, Window> windows = new HashMap<>();

    /** A test is over before its first window is, so it would never learn of what was only counted. */
    ThrottledLog(TimerQueue time, boolean underTest) {
        this.time = time;
        this.maxDetails = underTest ? MAX_DETAILS_IN_TESTS : MAX_DETAILS;
    }

    /** Logs the message, unless its subject came up in this window. A subject holds nothing that a client chose. */
    public void log(Logger log, Level level, String subject, Supplier<String> message) {
        log(log, level, subject, "", message);
    }

    /** The same, but a subject is logged for each of its first few different details, which may hold anything. */
    public void log(Logger log, Level level, String subject, String detail, Supplier<String> message) {
        String key = windows.size() < MAX_SUBJECTS || windows.containsKey(subject) ? subject : "Other errors";
        Window window = windows.computeIfAbsent(key, _ -> {
            time.after(WINDOW_MILLIS, () -> sumUp(log, level, key));
            return new Window();
        });
        if (window.details.size() < maxDetails && window.details.add(cut(detail))) {
            log.atLevel(level).log("{}", message.get());
        } else {
            window.repeats++;
        }
    }

    private void sumUp(Logger log, Level level, String key) {
        Window window = windows.remove(key);
        if (window != null && window.repeats > 0) {
            log.atLevel(level).log("{}: {} more in the last {} s", key, window.repeats, WINDOW_MILLIS / 1000);
        }
    }

    private static String cut(String text) {
        return text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
    }

    /** Text that a client may have had a hand in, made short and kept to one line. */
    public static String oneLine(@Nullable String text) {
        return cut(String.valueOf(text)).replace("\n", "\\n").replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
    }
}
