package dev.stemcall.client.internal.realtime;

import dev.stemcall.contract.model.Call;
import dev.stemcall.wire.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What smoothing and prediction need from the rest of a client. */
public interface InputPort {
    /** An Input that is on its way, with its arguments as the host will read them. */
    record Sent(long sequence, List<@Nullable Object> arguments) {}

    double nowMillis();

    Timeline timeline();

    boolean online();

    /** Returns null if the client has closed, or its buffer is full. */
    @Nullable
    Sent send(Call call, long target, List<?> arguments);

    /** A deep copy of a value, in the form in which it would arrive. */
    @Nullable
    Object canonical(Type type, @Nullable Object value);

    /** Runs work among the callbacks. */
    void after(double delayMillis, Runnable work);

    /** Reports an error that the application's function has thrown. */
    void report(RuntimeException error);

    /** The objects that are controlled now, and must receive each Confirm. Safe for any thread. */
    Set<Motion> controlled();
}
