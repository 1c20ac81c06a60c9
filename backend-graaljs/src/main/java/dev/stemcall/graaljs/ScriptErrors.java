package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.graaljs.modules.ModuleGraph;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.ScriptError;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Turns what a script threw into text and places in the user's files. */
final class ScriptErrors {
    private static final int MAX_FRAMES = 12;

    /** {@code inPackage} is false for the user's own files. */
    private record Frame(String function, Origin origin, boolean inPackage) {
        @Override
        public String toString() {
            return function.isEmpty() || function.startsWith(":") ? origin.toString() : function + " (" + origin + ")";
        }
    }

    private final ScriptRealm realm;

    ScriptErrors(ScriptRealm realm) {
        this.realm = realm;
    }

    /** A Refusal if that is what was thrown, else a ScriptError. */
    RuntimeException failure(PolyglotException thrown, Origin fallback) {
        String refusal = ask("refusalText", thrown.getGuestObject());
        return refusal != null ? new Refusal(refusal) : of(thrown, fallback);
    }

    RuntimeException failure(Value error, Origin fallback) {
        String refusal = ask("refusalText", error);
        return refusal != null ? new Refusal(refusal) : of(error, fallback);
    }

    ScriptError of(PolyglotException thrown, Origin fallback) {
        String message = thrown.isInterrupted() || thrown.isCancelled()
                ? "the script was stopped"
                : Objects.requireNonNullElse(
                        ask("describe", thrown.getGuestObject()), String.valueOf(thrown.getMessage()));
        List<Frame> frames = frames(thrown);
        Optional<Origin> innermost = ownPlaces(frames).findFirst();
        Origin place = innermost.isEmpty() || thrown.isSyntaxError() ? origin(thrown.getSourceLocation()) : null;
        return new ScriptError(
                place != null ? place : innermost.orElse(fallback),
                message,
                frames.stream().limit(MAX_FRAMES).map(Frame::toString).toList());
    }

    ScriptError of(Value error, Origin fallback) {
        if (error.isException()) {
            return of(exception(error), fallback);
        }
        return new ScriptError(
                fallback, Objects.requireNonNullElse(ask("describe", error), "threw a value"), List.of());
    }

    /** Whether it only says that a handler was given up or undone, which the host has logged already. */
    boolean isEcho(Value rejection) {
        return ask("echoText", rejection) != null;
    }

    ScriptError ofUnhandled(Value rejection) {
        ScriptError error = of(rejection, Origin.NONE);
        return new ScriptError(error.origin(), "unhandled rejection: " + error.getMessage(), error.scriptStack());
    }

    /** Where a function is written. */
    static Origin originOf(Value function, Origin fallback) {
        return Objects.requireNonNullElse(origin(function.getSourceLocation()), fallback);
    }

    /** The outermost place in the user's files on an Error's stack. */
    static Origin outermost(Value error) {
        return ownPlaces(frames(exception(error))).reduce((_, outer) -> outer).orElse(Origin.NONE);
    }

    /** Looking at a thrown value can run a script's getters, which may throw or be stopped in turn. */
    private @Nullable String ask(String function, @Nullable Value error) {
        try {
            return error == null ? null : realm.call(function, error).asString();
        } catch (PolyglotException e) {
            return null;
        }
    }

    private static PolyglotException exception(Value error) {
        try {
            throw error.throwException();
        } catch (PolyglotException e) {
            return e;
        }
    }

    private static List<Frame> frames(PolyglotException thrown) {
        List<Frame> frames = new ArrayList<>();
        for (PolyglotException.StackFrame frame : thrown.getPolyglotStackTrace()) {
            SourceSection section = frame.isGuestFrame() ? frame.getSourceLocation() : null;
            Origin own = origin(section);
            Origin origin = own != null ? own : below(ModuleGraph.PROJECT, section);
            if (origin != null) {
                frames.add(new Frame(Objects.requireNonNullElse(frame.getRootName(), ""), origin, own == null));
            }
        }
        return frames;
    }

    private static Stream<Origin> ownPlaces(List<Frame> frames) {
        return frames.stream().filter(frame -> !frame.inPackage).map(Frame::origin);
    }

    private static @Nullable Origin origin(@Nullable SourceSection section) {
        return below(ModuleGraph.SCRIPTS, section);
    }

    private static @Nullable Origin below(String folder, @Nullable SourceSection section) {
        if (section == null) {
            return null;
        }
        String path = String.valueOf(section.getSource().getPath()).replace(File.separatorChar, '/');
        return path.startsWith(folder) ? new Origin(path.substring(folder.length()), section.getStartLine()) : null;
    }
}
