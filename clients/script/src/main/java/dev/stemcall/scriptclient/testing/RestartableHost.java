package dev.stemcall.scriptclient.testing;

import dev.stemcall.host.Server;
import dev.stemcall.host.ServerBuilder;

/** One test's host, which may be started again on the same storage. Any thread. */
final class RestartableHost implements AutoCloseable {
    private final ServerBuilder builder;
    private volatile Server server;

    RestartableHost(ServerBuilder builder) {
        this.builder = builder;
        this.server = builder.start();
    }

    Server server() {
        return server;
    }

    /** {@code whileDown} runs between the two. */
    synchronized void restart(boolean crash, Runnable whileDown) {
        if (crash) {
            server.crash();
        } else {
            server.close();
        }
        whileDown.run();
        server = builder.start();
    }

    @Override
    public synchronized void close() {
        server.close();
    }
}
