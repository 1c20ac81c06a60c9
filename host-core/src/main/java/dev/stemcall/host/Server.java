package dev.stemcall.host;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.admin.ServerStats;
import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.execution.RecentErrors;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A running host. Every method may be called from any thread but a node's. */
public interface Server extends AutoCloseable {
    static ServerBuilder builder() {
        return new ServerBuilder();
    }

    InetSocketAddress address();

    InetSocketAddress adminAddress();

    /** A link that logs in to the console once. The operator's name goes into the audit log. */
    String consoleLink(String operator);

    /** What the scripts that are running declare. */
    Contract contract();

    /**
     * Loads the scripts folder again, and waits until the new scripts are live. If it throws {@code LoadFailed}, nothing changed.
     *
     * @param discardProperties go on even where that loses live property values
     * @return what changed for clients, a line each
     */
    List<String> reload(boolean discardProperties);

    /** Why the latest reload failed; empty if it didn't. */
    List<Problem> loadProblems();

    /**
     * The {@code start} hooks of the live scripts that failed, and the {@code stop} hooks that failed or were cut off in the latest
     * reload or in {@link #close}. The host goes on without them, but is not {@link #ready} while a {@code start} has failed.
     */
    List<Problem> unfinishedHooks();

    /** The latest errors of the scripts in this process, the latest first. */
    List<RecentErrors.Entry> recentErrors();

    ServerStats stats();

    /** Runs an admin handler, and gives its result as JSON. Fails with a {@code Failure}. */
    CompletableFuture<String> admin(String name, List<String> arguments);

    /** Calls an HTTP route without a socket, and without its {@code MaxRate}. The path may have a query. */
    CompletableFuture<FetchResponse> http(String method, String path, Map<String, String> headers, byte[] body);

    /** What is wrong with the nodes, such as a script that can't be stopped; empty if all is well. */
    List<String> faults();

    /** Completes, with the reason, if the host can never work again, as when another has taken its database, or a node has
     * run out of memory. Close it then. */
    CompletableFuture<String> fatalFault();

    /** Why the database can't be written now, or null. */
    @Nullable
    String storageProblem();

    /** Whether it is healthy, can write to its database and takes new players. */
    boolean ready();

    /** Moves a manual clock on, runs each timer that falls due at its own time, and waits for that and for the nodes' messages to each other. */
    default void advanceClock(long millis) {
        advanceClock(millis, this::awaitRest);
    }

    /** The same. {@code settle} runs first, last and between timers, and must wait until their awaits have finished. */
    void advanceClock(long millis, Runnable settle);

    /**
     * With a manual clock, waits until scripts have nothing left to do but wait for the clock or for a client: storage and
     * fetch have answered. It gives up after {@code timeouts.request_ms}.
     */
    void awaitRest();

    /** Ends the host as a kill would, for tests: no hook runs, and nothing more is saved. */
    void crash();

    /** Stops accepting, makes every player leave, runs {@code stop}, and waits for that within {@code timeouts.shutdown_ms}. */
    @Override
    void close();
}
