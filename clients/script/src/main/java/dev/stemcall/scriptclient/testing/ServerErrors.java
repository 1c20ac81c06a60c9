package dev.stemcall.scriptclient.testing;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.execution.ThrottledLog;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The errors of the host's scripts during one test, and which of them the test expects. Safe for any thread. */
final class ServerErrors {
    private static final int MAX_DIFFERENT = 10_000;
    private static final int MAX_SHOWN = 10;

    /** How often each error came, less how often the test was given it as a failure. */
    private final Map<Problem, Long> unseen = new LinkedHashMap<>();

    private final Set<String> expected = new LinkedHashSet<>();
    private boolean overflowed;

    synchronized void add(Problem error) {
        if (unseen.size() < MAX_DIFFERENT || unseen.containsKey(error)) {
            unseen.merge(error, 1L, Long::sum);
        } else {
            overflowed |= !isExpected(error);
        }
    }

    /**
     * The test has been given this failure to deal with. Its reason quotes the error, and those of any {@code Node}
     * requests that led to it.
     */
    synchronized void seen(Failure failure) {
        if (failure.code() == Code.SCRIPT_ERROR || failure.code() == Code.TIMEOUT) {
            unseen.replaceAll(
                    (error, count) -> count > 0 && failure.reason().contains(asQuoted(error)) ? count - 1 : count);
        }
    }

    synchronized void expect(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException(
                    "expectError needs a part of the error's message or place, or its handler's name");
        }
        expected.add(text);
    }

    /** The errors that the test didn't expect. */
    synchronized List<Problem> surprises(Origin test) {
        Stream<Problem> kept = unseen.entrySet().stream()
                .filter(error -> error.getValue() > 0 && !isExpected(error.getKey()))
                .map(Map.Entry::getKey)
                .limit(MAX_SHOWN)
                .map(error -> new Problem(
                        error.origin(), "an unexpected error on the server: " + ThrottledLog.oneLine(error.message())));
        Problem more = new Problem(test, "the server had more than " + MAX_DIFFERENT + " different errors");
        return Stream.concat(kept, overflowed ? Stream.of(more) : Stream.empty())
                .toList();
    }

    /** The expectations that no error met. */
    synchronized List<Problem> missing(Origin test) {
        return expected.stream()
                .filter(text -> unseen.keySet().stream().noneMatch(error -> mentions(error, text)))
                .map(text ->
                        new Problem(test, "expected an error on the server with \"" + text + "\", but there was none"))
                .toList();
    }

    /** A failure's reason leaves out the handler's name, which its caller knows. */
    private static String asQuoted(Problem error) {
        return new Problem(error.origin(), error.message().replaceFirst("^\\S+ failed: ", "")).toString();
    }

    private boolean isExpected(Problem error) {
        return expected.stream().anyMatch(text -> mentions(error, text));
    }

    private static boolean mentions(Problem error, String text) {
        return error.toString().contains(text);
    }
}
