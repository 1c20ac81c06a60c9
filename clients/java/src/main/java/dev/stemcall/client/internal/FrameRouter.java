package dev.stemcall.client.internal;

import dev.stemcall.contract.model.Call;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** Hands what a session reports to the part that reads it. Runs under the connection's lock. */
final class FrameRouter implements Session.Events {
    private final CompletableFuture<Failure> closed = new CompletableFuture<>();
    private final LiveClient client;
    private final Options options;
    private final Codec codec;
    private final CallbackQueue inbox;
    private final PendingRequests tickets;
    private final World world;
    private final Realtime realtime;
    private final Reconnection reconnection;
    private IncomingCalls incoming;

    FrameRouter(
            LiveClient client,
            Options options,
            CallbackQueue inbox,
            PendingRequests tickets,
            World world,
            Realtime realtime) {
        this.client = client;
        this.options = options;
        this.codec = client.codec();
        this.inbox = inbox;
        this.tickets = tickets;
        this.world = world;
        this.realtime = realtime;
        this.reconnection = new Reconnection(options.reconnect(), new Random());
        this.incoming = new IncomingCalls(client, options, codec);
    }

    CompletableFuture<Failure> closed() {
        return closed;
    }

    Reconnection reconnection() {
        return reconnection;
    }

    void linkLost() {
        inbox.add(() -> options.listener().link(false));
    }

    @Override
    public void welcomed(OutboundFrames outbox, boolean resumed) {
        realtime.welcomed(outbox);
        if (resumed) {
            // Pings are not counted, so nothing else would send them again.
            tickets.pings().forEach(outbox::ping);
            inbox.add(() -> options.listener().link(true));
        } else {
            reconnection.welcomed(options.nowMillis());
        }
    }

    @Override
    public void counted(int kind, WireReader body, Welcome welcome) {
        if (inbox.waitingBytes() > options.maxBufferedBytes()) {
            throw new Failure(
                    Code.SLOW_READER, "the callbacks are over " + options.maxBufferedBytes() + " bytes behind");
        }
        int bytes = body.remaining();
        switch (kind) {
            case FrameKind.CALL, FrameKind.REQUEST, FrameKind.RELAYED ->
                inbox.add(incoming.read(kind, body, welcome.ceilingBytes()), bytes);
            case FrameKind.REPLY -> tickets.answer(body.int32(), body);
            case FrameKind.FAIL -> fail(body.int32(), body.int32(), new Failure(Code.of(body.uint8()), body.string()));
            case FrameKind.INTERN -> codec.intern(body.string());
            case FrameKind.KIND -> world.kind(body);
            case FrameKind.JUMP -> world.jump(body);
            case FrameKind.TIME -> inbox.add(realtime.time(body), bytes);
            case FrameKind.CONFIRM -> inbox.add(realtime.confirm(body), bytes);
            case FrameKind.APPEAR -> inbox.add(world.appear(body, welcome.player()), bytes);
            case FrameKind.VANISH -> inbox.add(world.vanish(body), bytes);
            case FrameKind.CHANGE -> inbox.add(world.change(body), bytes);
            case FrameKind.PLACE -> inbox.add(world.place(body, welcome.player()), bytes);
            case FrameKind.MEMBER -> inbox.add(world.member(body), bytes);
            default -> {
                // A kind from a later protocol.
            }
        }
    }

    private void fail(int callId, int ticket, Failure why) {
        Call call = codec.call(callId);
        if (ticket != 0) {
            tickets.fail(ticket, why);
        } else if (call != null) {
            inbox.add(() -> options.listener().failed(call.name(), why));
        }
    }

    @Override
    public void ping(long hostMillis) {
        realtime.clock().pinged(hostMillis, options.nowMillis());
    }

    @Override
    public void pong(long echo) {
        realtime.clock().ponged(echo, options.nowMillis());
        if (echo == (int) echo) {
            tickets.answer((int) echo, new WireReader(new byte[0]));
        }
    }

    @Override
    public void ended(Failure why) {
        tickets.abandon(why);
        incoming.end();
        inbox.add(realtime.ended());
        if (world.arrival().completeExceptionally(why)) {
            return;
        }
        Duration delay = reconnection.plan(why.code(), options.nowMillis());
        if (delay == null) {
            finish(why);
        } else {
            incoming = new IncomingCalls(client, options, codec);
            inbox.add(world.clear());
            inbox.add(() -> options.listener().reconnecting(why.code(), why.reason(), delay));
        }
    }

    /** Tells the application that the client has closed permanently. */
    void finish(Failure why) {
        inbox.add(() -> options.listener().closed(why.code(), why.reason()));
        inbox.add(() -> closed.complete(why));
    }
}
