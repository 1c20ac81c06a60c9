package dev.stemcall.host.net;

import dev.stemcall.host.execution.ScriptThread;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Delays a link both ways, and keeps the order. It belongs to its node's thread. */
final class LaggedLink implements Link {
    private final Link link;
    private final ScheduledExecutorService loop;
    private final LongSupplier delayNanos;
    private final Queue<Runnable> outbound = new ArrayDeque<>();
    private final Queue<Runnable> inbound = new ArrayDeque<>();
    private boolean closed;

    LaggedLink(Link link, ScheduledExecutorService loop, LongSupplier delayNanos) {
        this.link = link;
        this.loop = loop;
        this.delayNanos = delayNanos;
    }

    /** Each timer runs the oldest event, not its own, so nothing overtakes and each delay stays within the bounds. */
    private void delay(Queue<Runnable> queue, Runnable event) {
        queue.add(event);
        var _ = loop.schedule(() -> ScriptThread.guarded(queue.remove()), delayNanos.getAsLong(), TimeUnit.NANOSECONDS);
    }

    /** What the real link delivers to. */
    Receiver deliveringTo(Receiver receiver) {
        return new Receiver() {
            @Override
            public void received(byte[] bytes, int offset, int length) {
                byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
                delay(inbound, () -> {
                    if (!closed) {
                        receiver.received(copy, 0, length);
                    }
                });
            }

            @Override
            public void writable() {
                if (!closed) {
                    receiver.writable();
                }
            }

            @Override
            public void ended() {
                delay(inbound, receiver::ended);
            }
        };
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
        byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
        delay(outbound, () -> link.send(copy, 0, length));
    }

    /** What is being delayed counts as on the wire. */
    @Override
    public long unsentBytes() {
        return link.unsentBytes();
    }

    @Override
    public void setReading(boolean reading) {
        link.setReading(reading);
    }

    @Override
    public void close() {
        closed = true;
        delay(outbound, link::close);
    }

    @Override
    public void abort() {
        closed = true;
        link.abort();
    }

    @Override
    public void loggedIn() {
        link.loggedIn();
    }

    @Override
    public long acceptedAtNanos() {
        return link.acceptedAtNanos();
    }

    @Override
    public String address() {
        return link.address();
    }
}
