package dev.stemcall.bench.load;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.HdrHistogram.Histogram;

/** The clients of one server on loopback. It belongs to one thread, which reads only while it calls in here. */
public final class Crowd implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Well under the host's cap on connections from one address that have not yet logged in. */
    private static final int JOINING_AT_ONCE = 50;

    /** Hears the replies. */
    interface Listener {
        void replied(Connection connection, int number);

        /** Follows the replies of one read. */
        default void read(Connection connection) {}
    }

    private final int port;
    private final Dialect dialect;
    private final Selector selector = Selector.open();
    private final List<Connection> connections = new ArrayList<>();
    private final byte[] bytes = new byte[1024 * 1024];
    private final ByteBuffer buffer = ByteBuffer.wrap(bytes);
    private final Consumer<SelectionKey> onReadable = this::read;
    private Listener listener = (_, _) -> {};
    private int joined;
    private long bytesRead;

    public Crowd(int port, Dialect dialect) throws IOException {
        this.port = port;
        this.dialect = dialect;
    }

    public int size() {
        return connections.size();
    }

    /** Connects clients until there are this many, and waits until the server has admitted them all. */
    public Crowd growTo(int size) throws IOException {
        listen((_, _) -> {});
        while (size() < size) {
            connect();
            await(() -> size() - joined < JOINING_AT_ONCE);
        }
        await(() -> joined == size);
        return this;
    }

    private void connect() throws IOException {
        String path = dialect.path(port);
        SocketChannel channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        Connection connection = new Connection(this, size(), channel);
        // Without lingering, a closed socket frees its port at once.
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true)
                .setOption(StandardSocketOptions.SO_LINGER, 0)
                .configureBlocking(false)
                .register(selector, SelectionKey.OP_READ, connection);
        connections.add(connection);
        connection.open(port, path);
    }

    /** Has the first client make one call, and gives the number in the reply. */
    public int ask(String call, int number) throws IOException {
        List<Integer> replies = new ArrayList<>();
        listen((_, reply) -> replies.add(reply));
        connection(0).send(dialect.call(call, number));
        await(() -> !replies.isEmpty());
        return replies.getFirst();
    }

    /** Times {@link #ask}, again and again. */
    public Histogram roundTrips(String call, Duration duration) throws IOException {
        Histogram nanos = new Histogram(3);
        for (long start = System.nanoTime(); System.nanoTime() - start < duration.toNanos(); ) {
            long asked = System.nanoTime();
            ask(call, 0);
            nanos.recordValue(System.nanoTime() - asked);
        }
        return nanos;
    }

    /** Connects one more client, and waits for the reply that the server sends it unasked. */
    public void enter() throws IOException {
        boolean[] heard = {false};
        int index = size();
        listen((connection, _) -> heard[0] |= connection.index == index);
        connect();
        await(() -> heard[0]);
    }

    /** Has every client make one call, and waits for the replies. */
    public void askAll(String call, int number) throws IOException {
        askEach(0, call, _ -> number);
    }

    /** Puts the clients from {@code first} on into areas, so that client n is in area n / areaSize. */
    public void joinAreas(int first, int areaSize) throws IOException {
        askEach(first, "Join", index -> index / areaSize);
    }

    private void askEach(int first, String call, IntUnaryOperator number) throws IOException {
        BitSet waiting = new BitSet();
        listen((connection, _) -> waiting.clear(connection.index));
        for (int i = first; i < size(); i++) {
            waiting.set(i);
            connection(i).send(dialect.call(call, number.applyAsInt(i)));
            await(() -> waiting.cardinality() < JOINING_AT_ONCE);
        }
        await(waiting::isEmpty);
    }

    public void readFor(Duration time) throws IOException {
        long start = System.nanoTime();
        await(() -> System.nanoTime() - start >= time.toNanos());
    }

    /** By all clients so far, with the WebSocket's framing. */
    public long bytesRead() {
        return bytesRead;
    }

    /** Reads until the condition holds. */
    void await(BooleanSupplier condition) throws IOException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new IllegalStateException("replies are still missing after " + PATIENCE.toSeconds() + " s");
            }
            selector.select(onReadable, 100);
        }
    }

    /** Reads what has arrived, without waiting. */
    void poll() throws IOException {
        selector.selectNow(onReadable);
    }

    private void read(SelectionKey key) {
        Connection connection = (Connection) key.attachment();
        bytesRead += connection.read(buffer, bytes);
        listener.read(connection);
    }

    void listen(Listener next) {
        listener = next;
    }

    Listener listener() {
        return listener;
    }

    Dialect dialect() {
        return dialect;
    }

    Connection connection(int index) {
        return connections.get(index);
    }

    void joined() {
        joined++;
    }

    @Override
    public void close() throws IOException {
        for (Connection connection : connections) {
            connection.close();
        }
        selector.close();
    }
}
