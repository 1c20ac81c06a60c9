package dev.stemcall.host.bus;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Carries packets from the bus's threads to a mailbox's, with one task for as many as have come. While that thread is
 * stuck it drops what is over a bound, which the senders repair.
 */
final class PacketQueue implements Consumer<byte[]> {
    private static final long MAX_WAITING_BYTES = 64 << 20;

    /** A busy peer must leave the node time for its players. */
    private static final int MAX_PACKETS_A_TASK = 64;

    private final Executor executor;
    private final Consumer<byte[]> each;
    private final Runnable afterwards;
    private final Queue<byte[]> packets = new ConcurrentLinkedQueue<>();
    private final AtomicLong waitingBytes = new AtomicLong();
    private final AtomicBoolean scheduled = new AtomicBoolean();

    PacketQueue(Executor executor, Consumer<byte[]> each, Runnable afterwards) {
        this.executor = executor;
        this.each = each;
        this.afterwards = afterwards;
    }

    @Override
    public void accept(byte[] packet) {
        if (waitingBytes.get() < MAX_WAITING_BYTES) {
            waitingBytes.addAndGet(packet.length);
            packets.add(packet);
            schedule();
        }
    }

    private void schedule() {
        if (!packets.isEmpty() && scheduled.compareAndSet(false, true)) {
            try {
                executor.execute(this::drain);
            } catch (RejectedExecutionException nodeHasStopped) {
                // The publisher, which on a bus in memory is another node, must not fail for it.
                packets.clear();
            }
        }
    }

    private void drain() {
        try {
            for (int i = 0; i < MAX_PACKETS_A_TASK && !packets.isEmpty(); i++) {
                byte[] packet = packets.remove();
                waitingBytes.addAndGet(-packet.length);
                each.accept(packet);
            }
            afterwards.run();
        } finally {
            scheduled.set(false);
            schedule();
        }
    }
}
