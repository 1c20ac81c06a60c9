package dev.stemcall.client.internal;

import dev.stemcall.contract.model.Call;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import java.util.concurrent.CompletableFuture;

/** Hands what a session reports to the part that reads it. Runs under the connection's lock. */
record FrameRouter(
        Options options,
        Codec codec,
        Inbox inbox,
        Tickets tickets,
        World world,
        IncomingCalls incoming,
        CompletableFuture<Failure> closed)
        implements Session.Events {

    void linkLost() {
        inbox.add(() -> options.listener().link(false));
    }

    @Override
    public void resumed(Outbox outbox) {
        // Pings are not counted, so nothing else would send them again.
        tickets.pings().forEach(outbox::ping);
        inbox.add(() -> options.listener().link(true));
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
            case FrameKind.TIME -> {
                body.int32();
                body.requireEnd();
            }
            case FrameKind.CONFIRM -> {
                body.varint();
                body.requireEnd();
            }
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
    public void pong(long echo) {
        tickets.answer((int) echo, new WireReader(new byte[0]));
    }

    @Override
    public void ended(Failure why) {
        tickets.abandon(why);
        if (!world.arrival().completeExceptionally(why)) {
            inbox.add(() -> options.listener().closed(why.code(), why.reason()));
            inbox.add(() -> closed.complete(why));
        }
    }
}
