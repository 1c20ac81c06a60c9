package dev.stemcall.host.console;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the console uses of the host that serves it. Any thread but a node's. */
public interface ConsoleHost {
    Contract contract();

    /** A node of this process that is running. The console reaches the cluster through it. */
    NodeConsole gateway();

    /** Runs an admin handler, and gives its result as JSON. */
    CompletableFuture<String> admin(String name, List<String> arguments);

    /** Gives what changed for clients, or throws {@code LoadFailed}. */
    List<String> reload(boolean discardProperties);

    List<Problem> loadProblems();

    List<Problem> unfinishedHooks();

    List<String> faults();

    @Nullable
    String storageProblem();
}
