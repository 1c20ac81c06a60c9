package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.sync.Viewer;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.world.CallSender;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.Recipients;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes what scripts send. Each send is checked and encoded at once, and only once however many receive it. It leaves when its
 * step commits. Belongs to the node's thread.
 */
public final class Router implements CallSender {
    private final ScriptThread thread;
    private final Journal journal;
    private final Payloads payloads;
    private final NodeMessenger messenger;
    private final ClientSender clients;
    private final NodeCalls nodeCalls;
    private final long requestMillis;

    public Router(
            ScriptThread thread,
            Payloads payloads,
            NodeMessenger messenger,
            ClientSender clients,
            NodeCalls nodeCalls,
            Settings.Timeouts timeouts) {
        this.thread = thread;
        this.journal = thread.journal();
        this.payloads = payloads;
        this.messenger = messenger;
        this.clients = clients;
        this.nodeCalls = nodeCalls;
        this.requestMillis = timeouts.requestMs();
    }

    @Override
    public @Nullable CompletableFuture<@Nullable Object> toClient(
            @Nullable PlayerState player, @Nullable WorldObject subject, Call call, @Nullable Object[] arguments) {
        check(call, Target.CLIENT, subject);
        WorldObject addressed = call.addressed() ? subject : null;
        if (call.request()) {
            return askClient(player, addressed, call, arguments);
        }
        FrameBuffer frame = payloads.borrow();
        writeCall(frame, call, 0, addressed, arguments);
        Viewer viewer = player == null || addressed != null || player.move() != null
                ? null
                : player.replica().viewer();
        if (viewer != null) {
            journal.record(new Delivery(viewer, frame, payloads));
        } else if (player != null) {
            deliver(
                    new Recipients(this, Recipients.Scope.UNION, List.of(player), List.of(), subject),
                    addressed,
                    frame);
        }
        return null;
    }

    /** Writes a one-way call for clients, and returns the size of the payload, with which the frame ends. */
    private int writeCall(
            FrameBuffer frame, Call call, long sender, @Nullable WorldObject addressed, @Nullable Object[] arguments) {
        WireWriter out = frame.bytes();
        int start = out.beginFrame(sender == 0 ? FrameKind.CALL : FrameKind.RELAYED);
        out.int32(call.id());
        if (sender != 0) {
            out.int64(sender);
        }
        if (addressed != null) {
            out.int64(addressed.id());
        }
        int payloadBytes = payloads.writeArguments(call, arguments, frame);
        out.endFrame(start);
        return payloadBytes;
    }

    private void deliver(Recipients to, @Nullable WorldObject mustSee, FrameBuffer frame) {
        clients.reserve(to, frame.bytes().size());
        journal.onCommit(() -> {
            clients.deliver(to, mustSee, frame);
            payloads.release(frame);
        });
    }

    private CompletableFuture<@Nullable Object> askClient(
            @Nullable PlayerState player, @Nullable WorldObject addressed, Call call, @Nullable Object[] arguments) {
        if (player != null
                && player.isLocal()
                && !player.isOffline()
                && player.session().isArriving()) {
            throw new IllegalStateException(
                    call.name()
                            + " can't be asked of a player who is still connecting, because its client answers only after connect has finished");
        }
        FrameBuffer payload = payloads.borrow();
        payloads.writeArguments(call, arguments, payload);
        return request(call, answer -> {
            if (player == null || !player.exists()) {
                throw ClientSender.left();
            }
            clients.ask(player, call.id(), addressed, payload, timeoutMillis(call), answer);
            payloads.release(payload);
        });
    }

    @Override
    public void toClients(Recipients to, Call call, @Nullable Object[] arguments) {
        check(call, Target.CLIENT, to.subject());
        requireOneWay(call, "player.ClientCall or entity.PlayerClientCall");
        spread(to, call, 0, arguments);
    }

    @Override
    public void toAll(Recipients to, Call call, @Nullable Object[] arguments) {
        check(call, Target.ALL, to.subject());
        spread(to, call, 0, arguments);
    }

    /** {@code sender} is the player who relays the call, or 0. */
    void spread(Recipients to, Call call, long sender, @Nullable Object[] arguments) {
        WorldObject subject = to.subject();
        FrameBuffer frame = payloads.borrow();
        int payloadBytes = writeCall(frame, call, sender, call.addressed() ? subject : null, arguments);
        int end = frame.bytes().size();
        byte[] payload =
                call.target() == Target.ALL ? Arrays.copyOfRange(frame.bytes().array(), end - payloadBytes, end) : null;
        deliver(to, call.addressed() || subject instanceof EntityState ? subject : null, frame);
        if (payload != null) {
            journal.onCommit(() -> nodeCalls.toHolders(subject, nodeCall(call, subject, sender, payload)));
        }
    }

    @Override
    public @Nullable CompletableFuture<@Nullable Object> toHome(
            WorldObject object, Call call, @Nullable Object[] arguments) {
        check(call, Target.NODE, object);
        Message.NodeCall message = nodeCall(call, object, arguments);
        return toOneNode(
                object.home(), call, message, answer -> nodeCalls.toHome(object, message, timeoutMillis(call), answer));
    }

    /** {@code Host.node.NodeCall} and its like. */
    public @Nullable CompletableFuture<@Nullable Object> toNode(long node, Call call, @Nullable Object[] arguments) {
        check(call, Target.NODE, null);
        Message.NodeCall message = nodeCall(call, null, arguments);
        return toOneNode(node, call, message, answer -> nodeCalls.toNode(node, message, timeoutMillis(call), answer));
    }

    /** {@code Host.NodeCall}. */
    public void toNodes(Call call, @Nullable Object[] arguments) {
        check(call, Target.NODE, null);
        requireOneWay(call, "Host.node, one of Host.nodes, or an object's NodeCall");
        Message.NodeCall message = nodeCall(call, null, arguments);
        messenger.others().forEach(node -> messenger.reserve(node, message.payload().length));
        journal.onCommit(() -> nodeCalls.toHolders(null, message));
    }

    private @Nullable CompletableFuture<@Nullable Object> toOneNode(
            long node, Call call, Message.NodeCall message, Consumer<@Nullable ReplyCallback> send) {
        if (!call.request()) {
            messenger.reserve(node, message.payload().length);
            journal.onCommit(() -> send.accept(null));
            return null;
        }
        return request(call, answer -> {
            messenger.requireRoom(node);
            clients.requireFewerOpen(messenger.openRequests(node));
            send.accept(answer);
        });
    }

    /** A request that can't be sent fails like any other, instead of throwing. */
    private CompletableFuture<@Nullable Object> request(Call call, Consumer<ReplyCallback> send) {
        return journal.promise(future -> {
            FutureAnswer answer = new FutureAnswer(future, call, payloads);
            try {
                send.accept(answer);
            } catch (Failure failure) {
                answer.failed(failure);
            }
        });
    }

    private long timeoutMillis(Call call) {
        return call.options().timeoutMillis() > 0 ? call.options().timeoutMillis() : requestMillis;
    }

    private Message.NodeCall nodeCall(Call call, @Nullable WorldObject object, @Nullable Object[] arguments) {
        return nodeCall(call, object, 0, payloads.encodeArguments(call, arguments));
    }

    private static Message.NodeCall nodeCall(Call call, @Nullable WorldObject object, long sender, byte[] payload) {
        return new Message.NodeCall(
                call.id(), object == null ? 0 : object.id(), sender, call.target() == Target.NODE, 0, payload);
    }

    private void check(Call call, Target wanted, @Nullable WorldObject subject) {
        thread.requireCurrent();
        String on = call.options().on();
        if (call.target() != wanted) {
            throw new IllegalArgumentException(
                    call.name() + " is a " + call.target() + " call; send it with " + call.target() + "Call");
        } else if (on != null && (subject == null || !subject.kind().equals(on))) {
            throw new IllegalArgumentException(call.name() + " is declared On " + on + "; send it through a " + on
                    + (subject == null ? "" : ", not a " + subject.kind()));
        }
    }

    private static void requireOneWay(Call call, String instead) {
        if (call.request()) {
            throw new IllegalArgumentException(
                    call.name() + " is a request, which has exactly one receiver; send it with " + instead);
        }
    }
}
