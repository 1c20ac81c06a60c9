package dev.stemcall.integration.simulation;

import dev.stemcall.host.net.Link;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;

/** A TCP connection between a client and a host. Bytes keep their order, and arrive in random slices. */
final class SimulatedLink implements Link {
    private static final int KERNEL_BUFFER_BYTES = 8 * 1024;

    /** The client's end. */
    interface Peer {
        void received(SimulatedLink link, byte[] bytes);

        void ended(SimulatedLink link);
    }

    private final Simulation simulation;
    private final SimulatedLoop loop;
    private final Peer client;
    private final Lane toHost;
    private final Lane toClient;
    private final long acceptedAtNanos;
    private final ArrayDeque<Runnable> unread = new ArrayDeque<>();
    private Link.Receiver receiver;
    private long undeliveredBytes;
    private boolean reading = true;
    private boolean closedByHost;
    private boolean endedAtHost;
    private boolean cut;

    SimulatedLink(Simulation simulation, SimulatedLoop loop, Function<Link, Link.Receiver> opener, Peer client) {
        this.simulation = simulation;
        this.loop = loop;
        this.client = client;
        this.toHost = new Lane(simulation, 10);
        this.toClient = new Lane(simulation, 10);
        this.acceptedAtNanos = simulation.nanos();
        loop.input(() -> receiver = opener.apply(this));
    }

    /** From the client. */
    void write(byte[] bytes) {
        simulation.witness(bytes);
        slice(bytes, 0, bytes.length, part -> toHost(() -> receiver.received(part, 0, part.length)));
    }

    /** The client closes its socket. */
    void hangUp() {
        toHost(this::endAtHost);
    }

    /** What is on its way is lost. Each end notices in its own time, and the host may take long. */
    void cut() {
        cut = true;
        toHost.clear();
        toClient.clear();
        simulation.within(100, () -> client.ended(this));
        simulation.within(simulation.chance(50) ? 20 : 3000, () -> loop.input(this::endAtHost));
    }

    /** The client reads nothing for a time. */
    void stall(long millis) {
        toClient.stall(millis);
    }

    void hostEnded(boolean crash) {
        if (crash && simulation.chance(50)) {
            cut();
        } else {
            close();
        }
    }

    private void slice(byte[] bytes, int from, int to, Consumer<byte[]> carry) {
        for (int at = from; at < to && !cut; ) {
            int end = simulation.chance(15) ? simulation.random.nextInt(at, to) + 1 : to;
            carry.accept(Arrays.copyOfRange(bytes, at, end));
            at = end;
        }
    }

    private void toHost(Runnable event) {
        toHost.execute(() -> {
            unread.add(event);
            loop.input(this::read);
        });
    }

    private void read() {
        while (reading && !closedByHost && !endedAtHost && !unread.isEmpty()) {
            unread.remove().run();
        }
    }

    private void endAtHost() {
        if (!endedAtHost) {
            endedAtHost = true;
            close();
            receiver.ended();
        }
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
        if (closedByHost) {
            return;
        }
        undeliveredBytes += length;
        slice(bytes, offset, offset + length, part -> {
            simulation.witness(part);
            toClient.execute(() -> deliver(part));
        });
    }

    private void deliver(byte[] bytes) {
        boolean wasFull = unsentBytes() > 0;
        undeliveredBytes -= bytes.length;
        if (wasFull && unsentBytes() == 0) {
            loop.input(() -> {
                if (!endedAtHost) {
                    receiver.writable();
                }
            });
        }
        client.received(this, bytes);
    }

    @Override
    public long unsentBytes() {
        return Math.max(0, undeliveredBytes - KERNEL_BUFFER_BYTES);
    }

    @Override
    public void setReading(boolean on) {
        reading = on;
        loop.input(this::read);
    }

    @Override
    public void close() {
        if (!closedByHost) {
            closedByHost = true;
            toClient.execute(() -> {
                client.ended(this);
                loop.input(this::endAtHost);
            });
        }
    }

    @Override
    public void abort() {
        toClient.clear();
        closedByHost = false;
        close();
        loop.input(this::endAtHost);
    }

    @Override
    public void loggedIn() {}

    @Override
    public long acceptedAtNanos() {
        return acceptedAtNanos;
    }

    @Override
    public String address() {
        return "192.0.2.1";
    }
}
