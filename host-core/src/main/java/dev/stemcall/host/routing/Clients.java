package dev.stemcall.host.routing;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.Recipients;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes encoded calls to clients, on whichever node they are: one message for each node that has some of them. */
final class Clients {
    private final Router router;
    private final World world;
    private final Payloads payloads;
    private final NodeMessenger messenger;

    Clients(Router router, NodeMessenger messenger) {
        this.router = router;
        this.world = router.world();
        this.payloads = router.payloads();
        this.messenger = messenger;
        messenger.on(Message.Deliver.class, (_, delivery) -> receive(delivery));
        messenger.on(Message.AskClient.class, this::receive);
    }

    /** {@code mustSee} is the addressed object, if there is one. */
    void deliver(Recipients reach, @Nullable WorldObject mustSee, FrameBuffer frames) {
        if (!messenger.others().isEmpty()) {
            Collection<Long> nodes = reach.nodes(messenger.others());
            nodes.forEach(messenger::requireRoom);
            if (!nodes.isEmpty()) {
                messenger.tell(
                        nodes,
                        new Message.Deliver(
                                reach.scope().name(),
                                ids(reach.objects()),
                                ids(reach.excluded()),
                                mustSee == null ? 0 : mustSee.id(),
                                textsOf(frames),
                                frames.bytes().toBytes()));
            }
        }
        deliverHere(reach, mustSee, frames);
    }

    private static void deliverHere(Recipients reach, @Nullable WorldObject mustSee, FrameBuffer frames) {
        reach.forEach(player -> {
            if (mustSee == null || player.sees(mustSee)) {
                player.send(frames);
            }
        });
    }

    private void receive(Message.Deliver delivery) {
        WorldObject mustSee = world.find(delivery.mustSee());
        if (mustSee != null || delivery.mustSee() == 0) {
            Recipients reach = new Recipients(
                    world,
                    Recipients.Scope.valueOf(delivery.scope()),
                    known(delivery.objects(), WorldObject.class),
                    known(delivery.excluded(), PlayerState.class),
                    null);
            FrameBuffer frames = outgoing(delivery.texts(), delivery.frames());
            world.sight().flushChanges();
            deliverHere(reach, mustSee, frames);
            payloads.release(frames);
        }
    }

    /** Asks a client; {@code arguments} holds the payload alone. */
    void ask(
            PlayerState player,
            int callId,
            @Nullable WorldObject addressed,
            FrameBuffer arguments,
            long timeoutMillis,
            ReplyCallback answer) {
        if (!player.isLocal()) {
            messenger.requireRoom(player.home());
            messenger.ask(
                    player.home(),
                    new Message.AskClient(
                            player.id(),
                            callId,
                            addressed == null ? 0 : addressed.id(),
                            timeoutMillis,
                            textsOf(arguments),
                            arguments.bytes().toBytes()),
                    timeoutMillis,
                    answer);
            return;
        }
        Session session = player.session();
        if (session.hasEnded()) {
            throw left();
        } else if (addressed != null && !player.sees(addressed)) {
            throw unseen();
        }
        router.requireFewerOpen(session.requests().size());
        int ticket = session.requests().nextTicket();
        session.requests().add(ticket, timeoutMillis, answer);
        FrameBuffer frame = payloads.borrow();
        WireWriter out = frame.bytes();
        int start = out.beginFrame(FrameKind.REQUEST);
        out.int32(callId).int32(ticket);
        if (addressed != null) {
            out.int64(addressed.id());
        }
        out.bytes(arguments.bytes().array(), 0, arguments.bytes().size()).endFrame(start);
        frame.hstrings().or(arguments.hstrings());
        session.send(frame);
        payloads.release(frame);
    }

    private void receive(ReplyContext context, Message.AskClient request) {
        WorldObject addressed = world.find(request.object());
        if (!(world.find(request.player()) instanceof PlayerState player) || !player.isLocal()) {
            throw left();
        } else if (addressed == null && request.object() != 0) {
            throw unseen();
        }
        FrameBuffer arguments = outgoing(request.texts(), request.payload());
        world.sight().flushChanges();
        ask(player, request.callId(), addressed, arguments, request.timeoutMillis(), context);
        payloads.release(arguments);
    }

    static Failure left() {
        return new Failure(Code.UNAVAILABLE, "there is no such player any more");
    }

    private static Failure unseen() {
        return new Failure(Code.NOT_FOUND, "the player doesn't see the addressed object");
    }

    private static List<Long> ids(List<? extends WorldObject> objects) {
        return objects.stream().map(WorldObject::id).toList();
    }

    private <T> List<T> known(List<Long> ids, Class<T> type) {
        return ids.stream()
                .map(world::find)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    private List<String> textsOf(FrameBuffer frames) {
        return frames.hstrings().isEmpty()
                ? List.of()
                : frames.hstrings().stream()
                        .mapToObj(payloads.hstrings()::textAt)
                        .toList();
    }

    private FrameBuffer outgoing(List<String> texts, byte[] bytes) {
        FrameBuffer out = payloads.borrow();
        out.bytes().bytes(bytes);
        texts.forEach(text -> out.hstrings().set(payloads.hstrings().learn(text)));
        return out;
    }
}
