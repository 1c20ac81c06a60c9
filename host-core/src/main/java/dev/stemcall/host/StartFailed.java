package dev.stemcall.host;

import dev.stemcall.host.settings.SetupError;

/** The host can't start, for a reason that its operator can fix. */
public final class StartFailed extends SetupError {
    StartFailed(SetupError cause) {
        super(String.valueOf(cause.getMessage()), cause);
    }
}
