package dev.stemcall.bench.load;

import org.jspecify.annotations.Nullable;

/**
 * How a server's calls look inside WebSocket messages. Every call and every reply carries a number and a position, so
 * that each server does the same work.
 */
public interface Dialect {
    float X = 10.25f;
    float Y = -3.5f;
    float Z = 0.75f;

    /** Reads what one connection receives. */
    interface Reader {
        void message(byte[] bytes, int from, int to);
    }

    /** The path that the next connection upgrades at, or null for plain TCP. */
    @Nullable
    String path(int port);

    /** Called once a connection has upgraded. The reader tells it when it has joined, and of each reply. */
    Reader greet(Connection connection);

    /** A call, as a whole WebSocket message. */
    byte[] call(String name, int number);
}
