package dev.stemcall.host.execution;

import dev.stemcall.host.backend.ScriptInstance;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One backend's part of one version of the scripts. */
public interface ScriptScope {
    ScriptInstance instance();

    VersionLifetime lifetime();

    /** {@code Host.sleep}, for the handler that is running. */
    CompletableFuture<@Nullable Void> sleep(long millis);
}
