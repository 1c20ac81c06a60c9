package dev.stemcall.groovy.execution;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.wire.BadValue;
import groovy.lang.MissingMethodException;
import groovy.lang.MissingPropertyException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.codehaus.groovy.runtime.InvokerInvocationException;

/** Turns what a script threw into text, with the places in the user's files. Immutable. */
public final class ErrorFormatter {
    /** The name of every class loader of scripts, by which their frames are known. */
    public static final String LOADER_NAME = "scripts";

    private static final int MAX_FRAMES = 16;
    private static final int MAX_CAUSES = 8;
    private static final Set<String> OVERFLOWS = Set.of("integer overflow", "long overflow");

    private final Set<String> paths;

    /** Takes the paths of the user's files, which their classes carry as their source files' names. */
    public ErrorFormatter(Set<String> paths) {
        this.paths = paths;
    }

    /**
     * Describes an error.
     *
     * @param fallback where to point if no frame is the user's: the JVM drops the trace of an error that is thrown often
     */
    public ScriptError describe(Throwable thrown, Origin fallback) {
        Throwable error = unwrap(thrown);
        List<StackTraceElement> frames = frames(error);
        if (frames.isEmpty()) {
            frames = Arrays.stream(error.getSuppressed())
                    .map(this::frames)
                    .filter(found -> !found.isEmpty())
                    .findFirst()
                    .orElse(frames);
        }
        return new ScriptError(
                frames.isEmpty() ? fallback : origin(frames.getFirst()),
                message(error),
                frames.stream().map(ErrorFormatter::spell).toList());
    }

    /** Gives an error that arose outside the scripts the place in them that is running. */
    void placeHere(Throwable error) {
        if (error.getSuppressed().length == 0 && frames(error).isEmpty()) {
            error.addSuppressed(new Throwable("awaited here"));
        }
    }

    /** The innermost place in the user's files on a stack. */
    Origin origin(Throwable stack) {
        return frames(stack).stream().findFirst().map(ErrorFormatter::origin).orElse(Origin.NONE);
    }

    static Throwable unwrap(Throwable thrown) {
        Throwable error = thrown;
        while (error.getCause() != null
                && (error instanceof InvokerInvocationException
                        || error instanceof InvocationTargetException
                        || error instanceof UndeclaredThrowableException
                        || error instanceof ExceptionInInitializerError
                        || error instanceof CompletionException)) {
            error = error.getCause();
        }
        return error;
    }

    private List<StackTraceElement> frames(Throwable error) {
        return Arrays.stream(error.getStackTrace())
                .filter(frame -> LOADER_NAME.equals(frame.getClassLoaderName())
                        && frame.getLineNumber() > 0
                        && frame.getFileName() != null
                        && paths.contains(frame.getFileName()))
                .limit(MAX_FRAMES)
                .toList();
    }

    private static Origin origin(StackTraceElement frame) {
        return new Origin(frame.getFileName(), frame.getLineNumber());
    }

    private static String spell(StackTraceElement frame) {
        String name = switch (frame.getMethodName()) {
            case "doCall" -> "closure";
            case "<init>" -> "new " + frame.getClassName();
            case "<clinit>" -> "static " + frame.getClassName();
            default -> frame.getMethodName();
        };
        return name + " (" + origin(frame) + ")";
    }

    private static String message(Throwable error) {
        StringJoiner message = new StringJoiner("; caused by ");
        Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .forEach(link -> message.add(summary(link)));
        return message.toString();
    }

    private static String summary(Throwable error) {
        String name = error.getClass().getSimpleName();
        return switch (error) {
            case ScriptStopped _, BadValue _ -> String.valueOf(error.getMessage());
            case StackOverflowError _ -> name + ": too much recursion";
            case ArithmeticException _
            when OVERFLOWS.contains(String.valueOf(error.getMessage())) ->
                name + ": the result is too large for its int or long; bound the inputs or use a wider type,"
                        + " or mark code that wraps on purpose @WrapAround";
            case MissingPropertyException _, MissingMethodException _ ->
                name + ": " + String.valueOf(error.getMessage()).replace("\nPossible", "; possible");
            default -> error.getMessage() == null ? name : name + ": " + error.getMessage();
        };
    }
}
