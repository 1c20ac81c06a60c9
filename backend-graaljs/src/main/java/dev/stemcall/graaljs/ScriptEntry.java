package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Outcome;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Every entry into running scripts. Promise jobs run at the end of an entry, and are part of its step, so the host is told
 * of the handler's end only after them.
 */
final class ScriptEntry {
    /**
     * A handler, as entry.js wrapped it.
     *
     * @param origin where to blame an error that has no place of its own
     * @param nullable whether returning nothing means null
     */
    record Entry(Object function, Supplier<Origin> origin, boolean nullable) {}

    /** A handler that returned a promise. */
    static final class Waiting {
        private @Nullable Entry entry;
        private @Nullable Outcome outcome;
    }

    private final ScriptRealm realm;
    private final ScriptErrors errors;
    private final ScriptContext context;
    private final Queue<Runnable> endings = new ArrayDeque<>();
    private final List<Value> unhandled = new ArrayList<>();

    // What the handler that is being entered has left behind.
    private @Nullable Object answer;
    private @Nullable Waiting waiting;

    ScriptEntry(ScriptRealm realm, ScriptErrors errors, ScriptContext context) {
        this.realm = realm;
        this.errors = errors;
        this.context = context;
    }

    Entry entry(Value function, Supplier<Origin> origin, boolean nullable) {
        return new Entry(realm.caller().unwrap(function), origin, nullable);
    }

    void run(Entry entry, @Nullable Object[] arguments, Outcome outcome) {
        PolyglotException thrown = null;
        try {
            realm.caller().call(entry.function, arguments);
        } catch (PolyglotException e) {
            thrown = e;
        }
        Object result = answer;
        Waiting suspended = waiting;
        answer = null;
        waiting = null;
        if (thrown != null) {
            outcome.fail(errors.failure(thrown, entry.origin.get()));
        } else if (suspended == null) {
            succeed(entry, outcome, result);
        } else {
            suspended.entry = entry;
            suspended.outcome = outcome;
        }
        finish();
    }

    /** Calls a function of the runtime that catches what scripts throw. If it is stopped, this throws a ScriptError. */
    Value call(Value function, @Nullable Object... arguments) {
        try {
            return function.execute(arguments);
        } catch (PolyglotException e) {
            throw errors.of(e, Origin.NONE);
        } finally {
            finish();
        }
    }

    /** Has the settling function of steps.js called with the packed value or error. */
    void whenDone(Packer.Pending pending, Value settle) {
        context.await(
                pending.future(),
                (value, error) -> call(
                        settle,
                        error == null,
                        error == null ? pending.packing().pack(value) : Packer.error(error),
                        context.isEcho(error)));
    }

    void answer(@Nullable Object value) {
        answer = value;
    }

    Waiting suspend() {
        waiting = new Waiting();
        return waiting;
    }

    void resolve(Waiting run, @Nullable Object value) {
        end(run, (entry, outcome) -> succeed(entry, outcome, value));
    }

    void reject(Waiting run, Value error) {
        end(run, (entry, outcome) -> outcome.fail(errors.failure(error, entry.origin.get())));
    }

    void unhandled(Value error) {
        unhandled.add(error);
    }

    List<ScriptError> takeUnhandled() {
        List<Value> taken = List.copyOf(unhandled);
        unhandled.clear();
        return taken.stream()
                .filter(rejection -> !errors.isEcho(rejection))
                .map(errors::ofUnhandled)
                .toList();
    }

    /** A run has no outcome if it was stopped before its first entry ended, and has failed already. */
    private void end(Waiting run, BiConsumer<Entry, Outcome> ending) {
        endings.add(() -> {
            if (run.entry != null && run.outcome != null) {
                ending.accept(run.entry, run.outcome);
            }
        });
    }

    private void finish() {
        if (!unhandled.isEmpty()) {
            takeUnhandled().forEach(context::report);
        }
        for (Runnable ending = endings.poll(); ending != null; ending = endings.poll()) {
            ending.run();
        }
    }

    private static void succeed(Entry entry, Outcome outcome, @Nullable Object value) {
        outcome.succeed(entry.nullable && Bridge.UNDEFINED.equals(value) ? null : value);
    }
}
