package dev.stemcall.groovy.execution;

import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;

/** The date as compiled scripts read it, which a test may have moved. Each method takes the calling class. Any thread. */
public final class ScriptDate {
    /** The class loader through which a script's class finds its date. */
    public interface Owner {
        long dateOffsetMillis();
    }

    private ScriptDate() {}

    public static long millis(Class<?> script) {
        return System.currentTimeMillis() + offset(script);
    }

    public static Clock clock(Class<?> script) {
        return clock(script, ZoneId.systemDefault());
    }

    public static Clock clock(Class<?> script, ZoneId zone) {
        return Clock.offset(Clock.system(zone), Duration.ofMillis(offset(script)));
    }

    /** A script's own clock stays as it is. */
    public static Clock clock(Class<?> script, Clock own) {
        return own;
    }

    private static long offset(Class<?> script) {
        return script.getClassLoader() instanceof Owner owner ? owner.dateOffsetMillis() : 0;
    }
}
