package dev.stemcall.bench.load;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * Load that the clock paces. The clients call in turn, on schedule whatever the server does, and a reply's wait counts
 * from when its call was due. So a stall is charged to every call that it holds up. It spins, on one thread.
 */
public final class OpenLoop implements Crowd.Listener {
    private final Crowd crowd;
    private final int areaSize;
    private final double intervalNanos;
    private final ByteBuffer calls;
    private final int[] ends;
    private final Histogram waitNanos = new Histogram(TimeUnit.MINUTES.toNanos(5), 3);

    /** For each client and each sender in its area, how many of the sender's calls it has seen. */
    private final int[] seen;

    private long startNanos;
    private long replies;
    private int firstTimed;

    /** Each call is seen by the {@code areaSize} clients of its sender's area; 1 stands for the sender alone. */
    public OpenLoop(Crowd crowd, String call, int areaSize, int perSecond, Duration duration) {
        this.crowd = crowd;
        this.areaSize = areaSize;
        intervalNanos = 1e9 / perSecond;
        seen = new int[crowd.size() * areaSize];
        ends = new int[(int) (duration.toNanos() / intervalNanos)];
        calls = ByteBuffer.allocateDirect(ends.length * crowd.dialect().call(call, Integer.MAX_VALUE).length);
        for (int number = 0; number < ends.length; number++) {
            ends[number] = calls.put(crowd.dialect().call(call, number)).position();
        }
        // Building the calls left garbage, which must not be collected on the server's time.
        System.gc();
    }

    /** Leaves the waits of the clients before this one out of the result. */
    public OpenLoop timingFrom(int client) {
        firstTimed = client;
        return this;
    }

    public int calls() {
        return ends.length;
    }

    /** Runs the schedule once, and gives each viewer's wait for each call, in nanoseconds. */
    public Histogram run() throws IOException {
        crowd.listen(this);
        calls.rewind();
        startNanos = System.nanoTime();
        for (int number = 0; number < ends.length; ) {
            crowd.poll();
            for (long now = System.nanoTime(); number < ends.length && now - dueNanos(number) >= 0; number++) {
                crowd.connection(number % crowd.size()).send(calls.limit(ends[number]));
            }
        }
        crowd.await(() -> replies == (long) ends.length * areaSize);
        return waitNanos;
    }

    /** The host merges a property's changes, so one reply may also end the wait for its sender's earlier calls. */
    @Override
    public void replied(Connection viewer, int number) {
        long now = System.nanoTime();
        int sender = number % crowd.size();
        if (sender / areaSize != viewer.index / areaSize) {
            throw new IllegalStateException("client " + viewer.index + " saw a call of client " + sender);
        }
        int pair = viewer.index * areaSize + sender % areaSize;
        for (int call = sender + seen[pair] * crowd.size(); call <= number; call += crowd.size()) {
            if (viewer.index >= firstTimed) {
                waitNanos.recordValue(now - dueNanos(call));
            }
            replies++;
            seen[pair]++;
        }
    }

    private long dueNanos(int number) {
        return startNanos + (long) (number * intervalNanos);
    }
}
