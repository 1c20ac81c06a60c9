package dev.stemcall.client.internal;

import dev.stemcall.client.internal.realtime.HostClock;
import dev.stemcall.client.internal.realtime.InputPort;
import dev.stemcall.client.internal.realtime.Motion;
import dev.stemcall.client.internal.realtime.Timeline;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Connects smoothing, prediction and the host's clock to a client's frames, timers and callbacks. */
final class Realtime implements InputPort {
    private static final double PING_INTERVAL_MILLIS = 2000;

    private final Set<Motion> controlled = ConcurrentHashMap.newKeySet();
    private final Timeline timeline = new Timeline();
    private final LiveClient client;
    private final Options options;
    private final CallbackQueue inbox;
    private final boolean hasHistory;

    // Guarded by the connection's lock.
    private final HostClock clock = new HostClock();
    private boolean pings;
    private @Nullable OutboundFrames outbox;
    private @Nullable Future<?> nextPing;

    Realtime(LiveClient client, Options options, CallbackQueue inbox) {
        this.client = client;
        this.options = options;
        this.inbox = inbox;
        List<Property> synced = options.contract().kinds().stream()
                .flatMap(kind -> kind.properties().stream())
                .filter(property -> property.sync() != Sync.NONE)
                .toList();
        this.pings = !synced.isEmpty();
        this.hasHistory = synced.stream().anyMatch(property -> property.historyMillis() > 0);
    }

    HostClock clock() {
        return clock;
    }

    /** The host's clock, which is measured from now on. Runs under the lock. */
    HostClock measuredClock() {
        if (!pings) {
            pings = true;
            ping();
        }
        return clock;
    }

    void welcomed(OutboundFrames current) {
        outbox = current;
        ping();
    }

    /** Runs under the lock, and returns the part that belongs among the callbacks. */
    Runnable ended() {
        outbox = null;
        ping();
        return () -> {
            controlled.forEach(Motion::end);
            timeline.restart();
        };
    }

    Runnable time(WireReader in) {
        int hostMillis = in.int32();
        in.requireEnd();
        return () -> timeline.dated(hostMillis, nowMillis());
    }

    Runnable confirm(WireReader in) {
        long sequence = in.varint();
        in.requireEnd();
        return () -> controlled.forEach(motion -> motion.confirm(sequence));
    }

    /** The body of a Seen frame, if the host keeps a history. */
    OptionalInt shownTime() {
        return hasHistory ? timeline.seen(nowMillis()) : OptionalInt.empty();
    }

    /** A Ping that is queued while the link is down is dropped at the resume, which sends a new one. */
    private void ping() {
        if (nextPing != null) {
            nextPing.cancel(false);
        }
        if (pings && outbox != null) {
            outbox.ping(clock.pinging(nowMillis()));
            pingAt(nowMillis() + PING_INTERVAL_MILLIS);
        }
    }

    /** The timer runs on real time, and the client's clock may not. */
    private void pingAt(double dueAt) {
        Runnable fire = () -> {
            if (nowMillis() >= dueAt) {
                ping();
            } else if (outbox != null) {
                pingAt(dueAt);
            }
        };
        nextPing = Timers.after(dueAt - nowMillis(), () -> client.write(out -> fire.run()));
    }

    @Override
    public double nowMillis() {
        return options.nowMillis();
    }

    @Override
    public Timeline timeline() {
        return timeline;
    }

    @Override
    public boolean online() {
        return client.online();
    }

    @Override
    public @Nullable Sent send(Call call, long target, List<?> arguments) {
        long sequence;
        try {
            sequence = client.send(out -> out.input(call, target, arguments.toArray()));
        } catch (Failure unavailable) {
            return null;
        }
        List<@Nullable Object> received = new ArrayList<>();
        for (Field parameter : call.parameters()) {
            received.add(canonical(parameter.type(), arguments.get(received.size())));
        }
        return new Sent(sequence, Collections.unmodifiableList(received));
    }

    @Override
    public @Nullable Object canonical(Type type, @Nullable Object value) {
        return client.codec().canonical(type, value);
    }

    @Override
    public void after(double delayMillis, Runnable work) {
        var unused = Timers.after(delayMillis, () -> {
            inbox.add(work);
            inbox.wake();
        });
    }

    @Override
    public void report(RuntimeException error) {
        client.report(error);
    }

    @Override
    public Set<Motion> controlled() {
        return controlled;
    }
}
