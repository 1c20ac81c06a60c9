package dev.stemcall.host.backend;

import org.jspecify.annotations.Nullable;

/** Receives a handler's result, during one of that handler's steps. A failure undoes that step, unless it is {@linkplain Step#keep kept}. */
public interface Outcome {
    /** Takes what {@code Encoder} takes, with {@code UnsupportedValue} for the rest. It is used up before this returns. */
    void succeed(@Nullable Object value);

    /** Takes a {@code Refusal}, or a {@link ScriptError} for anything else that the script threw. */
    void fail(Throwable error);
}
