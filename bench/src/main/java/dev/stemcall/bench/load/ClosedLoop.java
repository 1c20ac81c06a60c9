package dev.stemcall.bench.load;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;

/** Load that a server's replies pace: each client keeps a fixed number of calls in flight. One thread. */
public final class ClosedLoop implements Crowd.Listener {
    private final Crowd crowd;
    private final int inFlight;
    private final int receivers;
    private final int callBytes;
    private final ByteBuffer calls;

    /** For each client, the replies that it has not yet followed with a call. */
    private final int[] unspent;

    private long endNanos;
    private long sent;
    private long replies;

    /** Each call is answered to {@code receivers} clients: its sender, or all of them. Clients that join later send nothing. */
    public ClosedLoop(Crowd crowd, String call, int number, int inFlight, int receivers) {
        this.crowd = crowd;
        this.inFlight = inFlight;
        this.receivers = receivers;
        byte[] message = crowd.dialect().call(call, number);
        callBytes = message.length;
        calls = ByteBuffer.allocateDirect(callBytes * inFlight);
        while (calls.hasRemaining()) {
            calls.put(message);
        }
        unspent = new int[crowd.size()];
    }

    /** Calls for this long, waits for the last reply, and gives the replies a second over both. */
    public double run(Duration duration) throws IOException {
        crowd.listen(this);
        Arrays.fill(unspent, 0);
        sent = 0;
        replies = 0;
        long startNanos = System.nanoTime();
        endNanos = startNanos + duration.toNanos();
        for (int i = 0; i < unspent.length; i++) {
            send(crowd.connection(i), inFlight);
        }
        crowd.await(() -> replies == sent * receivers);
        return replies * 1e9 / (System.nanoTime() - startNanos);
    }

    /** How many the last run got. */
    public long replies() {
        return replies;
    }

    @Override
    public void replied(Connection connection, int number) {
        replies++;
        unspent[connection.index]++;
    }

    @Override
    public void read(Connection connection) {
        int count = connection.index < unspent.length ? Math.min(inFlight, unspent[connection.index] / receivers) : 0;
        if (count > 0 && System.nanoTime() - endNanos < 0) {
            unspent[connection.index] -= count * receivers;
            send(connection, count);
        }
    }

    private void send(Connection connection, int count) {
        sent += count;
        connection.send(calls.clear().limit(count * callBytes));
    }
}
