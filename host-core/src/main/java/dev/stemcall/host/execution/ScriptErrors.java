package dev.stemcall.host.execution;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs scripts' errors with their places, and decides what the caller learns. Belongs to the script thread. */
public final class ScriptErrors {
    private static final Logger LOG = LoggerFactory.getLogger("script");
    private static final int MAX_FRAMES = 12;

    private final ThrottledLog log;
    private final boolean development;
    private final Consumer<Problem> listener;

    private final RecentErrors recent;

    ScriptErrors(ThrottledLog log, RunMode mode, Clock clock) {
        this.recent = new RecentErrors(clock);
        this.log = log;
        this.development = mode.development();
        this.listener = mode.errorListener();
    }

    public ThrottledLog log() {
        return log;
    }

    /** Any thread. */
    public RecentErrors recent() {
        return recent;
    }

    Failure report(Binding binding, Throwable error, HandlerCallback callback) {
        Origin origin = originOf(error, binding.origin());
        String message = callback.censor(String.valueOf(error instanceof ScriptError ? error.getMessage() : error));
        write(origin, binding + " failed", message, error);
        tell(origin, binding + " failed: " + message);
        if (!(error instanceof ScriptError)) {
            LOG.debug("Thrown outside the script", error);
        }
        return new Failure(Code.SCRIPT_ERROR, development ? origin + ": " + message : "the script failed");
    }

    /** For an error that no outcome carries. {@code callback} is that of the handler which was running. */
    void report(ScriptError error, HandlerCallback callback) {
        String message = callback.censor(String.valueOf(error.getMessage()));
        write(error.origin(), "unhandled error", message, error);
        tell(error.origin(), message);
    }

    Failure timedOut(Binding binding, @Nullable Throwable where, String what) {
        tell(originOf(where, binding.origin()), binding + " " + what);
        return unfinished(binding, where, what);
    }

    /** The host ends a handler for a reason of its own, which is no error of the script. */
    Failure cutShort(Binding binding, String why) {
        return unfinished(binding, null, "was cancelled: " + why);
    }

    /** Logs why a saved object can't be loaded, and gives what a client may learn of it. */
    public Failure reportLoad(String message) {
        log.log(LOG, Level.ERROR, "A load failed", message, () -> ThrottledLog.oneLine(message));
        recent.add(Origin.NONE, message, List.of());
        tell(Origin.NONE, message);
        return new Failure(Code.SCRIPT_ERROR, development ? message : "saved data can't be loaded");
    }

    private void tell(Origin origin, String message) {
        TaskQueue.guarded(() -> listener.accept(new Problem(origin, message)));
    }

    private Failure unfinished(Binding binding, @Nullable Throwable where, String what) {
        Origin origin = originOf(where, binding.origin());
        recent.add(origin, binding + " " + what, framesOf(where));
        log.log(
                LOG,
                Level.ERROR,
                origin + ": " + binding + " " + what,
                () -> origin + ": " + binding + " " + what + stackOf(where));
        return new Failure(
                Code.TIMEOUT, development ? origin + ": " + binding + " " + what : "the script took too long");
    }

    private void write(Origin origin, String what, String message, Throwable error) {
        String subject = origin + ": " + what;
        recent.add(origin, what + ": " + message, framesOf(error));
        log.log(
                LOG,
                Level.ERROR,
                subject,
                message,
                () -> subject + ": " + ThrottledLog.oneLine(message) + stackOf(error));
    }

    private static Origin originOf(@Nullable Throwable error, Origin otherwise) {
        return error instanceof ScriptError script && !script.origin().equals(Origin.NONE)
                ? script.origin()
                : otherwise;
    }

    private static List<String> framesOf(@Nullable Throwable error) {
        return error instanceof ScriptError script
                ? script.scriptStack().stream().limit(MAX_FRAMES).toList()
                : List.of();
    }

    private static String stackOf(@Nullable Throwable error) {
        return framesOf(error).stream()
                .map(frame -> "\n  at " + ThrottledLog.oneLine(frame))
                .collect(Collectors.joining());
    }
}
