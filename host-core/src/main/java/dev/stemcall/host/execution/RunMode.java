package dev.stemcall.host.execution;

import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.settings.Settings;
import java.util.function.Consumer;

/**
 * How scripts are run, beyond the settings.
 *
 * @param development callers learn why a script failed
 * @param inspect a debugger may attach, so scripts have no time limits
 * @param manualClock scripts' timers move only when a test says so
 * @param errorListener is called for each script error, on the script's thread
 */
public record RunMode(boolean development, boolean inspect, boolean manualClock, Consumer<Problem> errorListener) {
    public static final RunMode PRODUCTION = new RunMode(false, false, false, _ -> {});

    /** Whether this is the host of a script test. */
    public boolean underTest() {
        return development && manualClock;
    }

    static Settings.Timeouts withoutScriptLimits(Settings.Timeouts t) {
        long never = Long.MAX_VALUE;
        return new Settings.Timeouts(
                t.loginMs(), t.idleMs(), t.requestMs(), t.resumeMs(), never, never, never, t.fetchMs(), t.shutdownMs());
    }
}
