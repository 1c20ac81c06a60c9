package dev.stemcall.host.admin;

import dev.stemcall.contract.model.Problem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the admin port needs of the host that it serves. Any thread but a node's. */
public interface AdminTarget {
    List<String> faults();

    boolean ready();

    @Nullable
    String storageProblem();

    List<Problem> unfinishedHooks();

    ServerStats stats();

    CompletableFuture<String> admin(String name, List<String> arguments);

    List<String> reload(boolean discardProperties);

    /** A link that logs in to the console once. */
    String consoleLink(String operator);
}
