package dev.stemcall.host.embedding;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Host;
import dev.stemcall.host.api.HttpRequest;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.HandlerCancelled;
import dev.stemcall.host.backend.Outcome;
import dev.stemcall.host.transaction.StepUndone;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * One run of a Java handler. It ends when the handler and every step given to {@link #await} have returned, or one of
 * them throws. Belongs to the node's script thread.
 */
public final class Invocation {
    /** What goes on after an {@link #await}. */
    @FunctionalInterface
    public interface Step<T extends @Nullable Object> {
        void resume(@Nullable T value) throws Exception;
    }

    private final JavaExport export;
    private final List<String> names;
    private final @Nullable Object[] arguments;
    private final Outcome outcome;
    private final Thread thread = Thread.currentThread();
    private @Nullable Object answer;
    private int unfinished = 1;

    Invocation(JavaExport export, List<String> names, @Nullable Object[] arguments, Outcome outcome) {
        this.export = export;
        this.names = names;
        this.arguments = arguments;
        this.outcome = outcome;
    }

    public Host host() {
        return (Host) export.context().host();
    }

    /** The caller, the addressed player, or the player of a hook. */
    public Player player() {
        return given(Player.class);
    }

    /** The addressed area, or the area of a hook or a timer. */
    public Area area() {
        return given(Area.class);
    }

    /** The addressed entity, or the entity of a timer. */
    public Entity entity() {
        return given(Entity.class);
    }

    /** The request of an HTTP route. */
    public HttpRequest request() {
        return given(HttpRequest.class);
    }

    /** An argument by its declared name. It is null only if its type allows that. */
    public <T> @Nullable T argument(String name, Class<T> type) {
        int index = names.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(export.name() + " has no argument " + name + "; it has " + names);
        }
        return cast(name, arguments[index], type);
    }

    /** A {@code string}, an {@code hstring} or an enum's member. */
    public String text(String name) {
        return Objects.requireNonNull(argument(name, String.class), name);
    }

    /** An integer of up to {@code int32}. */
    public int integer(String name) {
        return Objects.requireNonNull(argument(name, Integer.class), name);
    }

    /**
     * Sets the result of a request, a guard, a route, an admin handler or {@code login}. It is sent when the run ends. A {@link Refusal}
     * refuses the call and keeps what the step did, which throwing it would undo.
     */
    public void answer(@Nullable Object value) {
        requireRunning();
        answer = value;
    }

    /**
     * Returns at once, and runs {@code next} on the script thread when the stage is done, whichever thread completes it.
     * A stage that fails counts as the handler throwing.
     */
    public <T extends @Nullable Object> void await(CompletionStage<T> stage, Step<? super T> next) {
        await(stage, next, null);
    }

    /**
     * The same, with a {@code catch}: {@code failed} gets the stage's error, or a Timeout if the handler is given up first. Its
     * step is kept even if it throws.
     */
    public <T extends @Nullable Object> void await(
            CompletionStage<T> stage, Step<? super T> next, @Nullable Step<Throwable> failed) {
        requireRunning();
        export.context().await(stage, (value, error) -> {
            if (error == null) {
                if (unfinished > 0) {
                    run(_ -> next.resume(value));
                }
            } else if (failed != null && unfinished > 0) {
                keepStep();
                run(_ -> failed.resume(error));
            } else if (unfinished > 0 || !(error instanceof StepUndone)) {
                fail(error);
            }
        });
        unfinished++;
    }

    private void keepStep() {
        Objects.requireNonNull(export.context().currentStep()).keep();
    }

    /** A property's value. An array or a dictionary is a live List or Map. */
    public <T> @Nullable T get(GameObject object, String property, Class<T> type) {
        return cast(property, object.get(property(object, property)), type);
    }

    public void set(GameObject object, String property, @Nullable Object value) {
        object.set(property(object, property), value);
    }

    /** Sends a {@code Client} call to a player, an area, the host or any other audience. */
    public void clientCall(Audience to, String name, @Nullable Object... values) {
        var _ = to.clientCall().send(declared(Target.CLIENT, name, false), values);
    }

    public CompletionStage<@Nullable Object> clientRequest(Player to, String name, @Nullable Object... values) {
        return Objects.requireNonNull(to.clientCall().send(declared(Target.CLIENT, name, true), values));
    }

    /** Sends a {@code Node} call to an object's home. */
    public void nodeCall(GameObject to, String name, @Nullable Object... values) {
        var _ = to.nodeCall().send(declared(Target.NODE, name, false), values);
    }

    public CompletionStage<@Nullable Object> nodeRequest(GameObject to, String name, @Nullable Object... values) {
        return Objects.requireNonNull(to.nodeCall().send(declared(Target.NODE, name, true), values));
    }

    /** A call of any namespace, for the {@code send} of any {@code Caller}. */
    public Call declared(Target target, String name) {
        return export.contract()
                .call(target, name)
                .orElseThrow(() -> new IllegalArgumentException("no tag declares a " + target + " call " + name));
    }

    private Call declared(Target target, String name, boolean request) {
        Call call = declared(target, name);
        if (call.request() != request) {
            throw new IllegalArgumentException(
                    name + (request ? " has no answer; send it as a call" : " has an answer; send it as a request"));
        }
        return call;
    }

    void run(JavaHandler part) {
        try {
            part.handle(this);
        } catch (Exception | AssertionError | StackOverflowError error) {
            fail(error);
            return;
        }
        if (--unfinished > 0) {
            return;
        } else if (answer instanceof Refusal refusal) {
            keepStep();
            outcome.fail(refusal);
        } else {
            outcome.succeed(answer);
        }
    }

    private void fail(Throwable error) {
        if (error instanceof HandlerCancelled
                && Objects.requireNonNull(export.context().currentStep()).isAbandoned()) {
            return;
        }
        unfinished = 0;
        outcome.fail(error instanceof Refusal ? error : export.describe(error));
    }

    private void requireRunning() {
        if (!thread.equals(Thread.currentThread()) || unfinished == 0) {
            throw new IllegalStateException(
                    export.name() + " has ended, or this is another thread; go on from a stage with await");
        }
    }

    private <T> T given(Class<T> type) {
        for (Object argument : arguments) {
            if (type.isInstance(argument)) {
                return type.cast(argument);
            }
        }
        throw new IllegalStateException(export.name() + " is given no " + type.getSimpleName() + ", only " + names);
    }

    private Property property(GameObject object, String name) {
        return export.contract()
                .kind(object.kind())
                .flatMap(kind -> kind.property(name))
                .orElseThrow(() -> new IllegalArgumentException(object.kind() + " has no property " + name));
    }

    private static <T> @Nullable T cast(String name, @Nullable Object value, Class<T> type) {
        if (value != null && !type.isInstance(value)) {
            throw new IllegalArgumentException(
                    name + " is of the class " + value.getClass().getSimpleName() + ", not " + type.getSimpleName());
        }
        return type.cast(value);
    }
}
