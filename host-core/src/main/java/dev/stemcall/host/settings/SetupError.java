package dev.stemcall.host.settings;

import org.jspecify.annotations.Nullable;

/** A port, a file, a service or a setting can't be used. The message tells the operator which, in one line. */
public class SetupError extends RuntimeException {
    public SetupError(String message) {
        this(message, null);
    }

    protected SetupError(String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
    }
}
