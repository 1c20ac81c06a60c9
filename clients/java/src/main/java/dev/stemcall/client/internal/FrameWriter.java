package dev.stemcall.client.internal;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes the counted frames that a client sends: each whole, or not at all. Guarded by the connection's lock. */
final class FrameWriter {
    private final Session session;
    private final Codec codec;
    private final int maxBufferedBytes;
    private final Supplier<OptionalInt> shownTime;
    private OptionalInt lastSeen = OptionalInt.empty();
    private int sequence;

    /** Takes {@code shownTime}, which gives the body of a Seen frame if the host wants one. */
    FrameWriter(Session session, Codec codec, int maxBufferedBytes, Supplier<OptionalInt> shownTime) {
        this.shownTime = shownTime;
        this.session = session;
        this.codec = codec;
        this.maxBufferedBytes = maxBufferedBytes;
    }

    /** A ticket of 0 makes it a one-way call. */
    void call(Call call, int ticket, long target, @Nullable Object[] arguments) {
        send(ticket == 0 ? FrameKind.CALL : FrameKind.REQUEST, call, target, arguments, out -> {
            if (ticket != 0) {
                out.int32(ticket);
            }
        });
        if (ticket != 0) {
            session.outbox().queued(ticket);
        }
    }

    /** Returns the input's sequence number. */
    long input(Call call, long target, @Nullable Object[] arguments) {
        send(FrameKind.INPUT, call, target, arguments, out -> out.int32(sequence + 1));
        return Integer.toUnsignedLong(++sequence);
    }

    /** Starts counting again, for a new login. */
    void restart() {
        sequence = 0;
        lastSeen = OptionalInt.empty();
    }

    void relay(Call call, RelayAudience audience, long receiver, long target, @Nullable Object[] arguments) {
        send(
                FrameKind.RELAY,
                call,
                target,
                arguments,
                out -> out.int8(audience.number()).int64(receiver));
    }

    void ping(int ticket) {
        requireOpen();
        session.outbox().ping(ticket);
    }

    void reply(Call call, int ticket, @Nullable Object value) {
        if (!session.isOver()) {
            frame(FrameKind.REPLY, call, out -> codec.writeResult(call, value, out.int32(ticket), ceiling()));
        }
    }

    void fail(int callId, int ticket, Failure why) {
        WireWriter out = session.outbox().counted();
        if (!session.isOver() && out.size() < maxBufferedBytes) {
            out.failFrame(callId, ticket, why.code(), why.reason());
        }
    }

    private void send(int kind, Call call, long target, @Nullable Object[] arguments, Consumer<WireWriter> head) {
        requireOpen();
        OptionalInt seen = kind == FrameKind.RELAY ? OptionalInt.empty() : shownTime.get();
        if (seen.isPresent() && !seen.equals(lastSeen)) {
            frame(FrameKind.SEEN, call, out -> out.int32(seen.getAsInt()));
            lastSeen = seen;
        }
        frame(kind, call, out -> {
            head.accept(out.int32(call.id()));
            if (call.addressed()) {
                out.int64(target);
            }
            codec.writeArguments(call, arguments, out, ceiling());
        });
    }

    private void frame(int kind, Call call, Consumer<WireWriter> body) {
        WireWriter out = session.outbox().counted();
        int start = out.beginFrame(kind);
        int keep = start;
        try {
            body.accept(out);
            if (out.endFrame(start).size() > maxBufferedBytes) {
                throw new Failure(
                        Code.UNAVAILABLE, "over " + maxBufferedBytes + " bytes would be waiting for the host");
            }
            keep = out.size();
        } catch (BadValue bad) {
            throw new BadValue(call.name() + ": " + bad.getMessage());
        } finally {
            out.truncate(keep);
        }
    }

    private void requireOpen() {
        if (!session.takesCalls()) {
            throw new Failure(Code.UNAVAILABLE, "the client has closed, or is logging in again");
        }
    }

    private int ceiling() {
        return session.welcome().ceilingBytes();
    }
}
