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
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.Recipients;
import dev.stemcall.host.world.Sends;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Sends what scripts send. Each send is checked and encoded once, however many receive it, and sends nothing if it throws. */
public final class Router implements Sends {
    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    private final World world;
    private final ScriptThread thread;
    private final Payloads payloads;
    private final Routes routes;
    private final Settings settings;
    private final NodeMessenger messenger;
    private final Dispatcher dispatcher;
    private final NodeCalls nodeCalls;
    private final Clients clients;
    private final CallWriter writer;
    private final CallMemory load;

    public Router(
            World world,
            ScriptThread thread,
            Payloads payloads,
            Routes routes,
            NodeMessenger messenger,
            Settings settings) {
        this.world = world;
        this.thread = thread;
        this.payloads = payloads;
        this.routes = routes;
        this.settings = settings;
        this.messenger = messenger;
        this.writer = new CallWriter(payloads, world);
        this.dispatcher = new Dispatcher(this, messenger);
        this.nodeCalls = new NodeCalls(this, messenger);
        this.clients = new Clients(this, messenger);
        this.load = new CallMemory(
                settings.limits().totalArgumentBytes() / settings.cluster().nodes());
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
        writer.frame(frame, call, 0, addressed, arguments);
        if (player != null && player.isLocal() && addressed == null) {
            player.send(frame);
        } else if (player != null) {
            clients.deliver(Recipients.union(world, List.of(player)), addressed, frame);
        }
        payloads.release(frame);
        return null;
    }

    private CompletableFuture<@Nullable Object> askClient(
            @Nullable PlayerState player, @Nullable WorldObject addressed, Call call, @Nullable Object[] arguments) {
        if (player != null && player.isLocal() && player.session().isArriving()) {
            throw new IllegalStateException(
                    call.name()
                            + " can't be asked of a player who is still connecting, because its client answers only after connect has finished");
        }
        FrameBuffer payload = writer.payload(call, arguments);
        CompletableFuture<@Nullable Object> result = request(call, answer -> {
            if (player == null || !player.exists()) {
                throw Clients.left();
            }
            clients.ask(player, call.id(), addressed, payload, timeoutMillis(call), answer);
        });
        payloads.release(payload);
        return result;
    }

    @Override
    public void toClients(Recipients reach, Call call, @Nullable Object[] arguments) {
        check(call, Target.CLIENT, reach.subject());
        requireOneWay(call, "player.ClientCall or entity.PlayerClientCall");
        spread(reach, call, 0, arguments);
    }

    @Override
    public void toAll(Recipients reach, Call call, @Nullable Object[] arguments) {
        check(call, Target.ALL, reach.subject());
        spread(reach, call, 0, arguments);
    }

    /** {@code sender} is the player who relays the call, or 0. */
    void spread(Recipients reach, Call call, long sender, @Nullable Object[] arguments) {
        WorldObject addressed = call.addressed() ? reach.subject() : null;
        FrameBuffer frame = payloads.borrow();
        int payloadBytes = writer.frame(frame, call, sender, addressed, arguments);
        clients.deliver(reach, addressed, frame);
        if (call.target() == Target.ALL) {
            int end = frame.bytes().size();
            byte[] payload = Arrays.copyOfRange(frame.bytes().array(), end - payloadBytes, end);
            nodeCalls.toHolders(reach.subject(), nodeCall(call, reach.subject(), sender, payload));
        }
        payloads.release(frame);
    }

    @Override
    public @Nullable CompletableFuture<@Nullable Object> toHome(
            WorldObject object, Call call, @Nullable Object[] arguments) {
        check(call, Target.NODE, object);
        Message.NodeCall message = nodeCall(call, object, arguments);
        return toOneNode(object.home(), call, answer -> nodeCalls.toHome(object, message, timeoutMillis(call), answer));
    }

    /** {@code Host.node.NodeCall} and its like. */
    public @Nullable CompletableFuture<@Nullable Object> toNode(long node, Call call, @Nullable Object[] arguments) {
        check(call, Target.NODE, null);
        Message.NodeCall message = nodeCall(call, null, arguments);
        return toOneNode(node, call, answer -> messenger.ask(node, message, timeoutMillis(call), answer));
    }

    /** {@code Host.NodeCall}. */
    public void toNodes(Call call, @Nullable Object[] arguments) {
        check(call, Target.NODE, null);
        requireOneWay(call, "Host.node, one of Host.nodes, or an object's NodeCall");
        messenger.others().forEach(messenger::requireRoom);
        nodeCalls.toHolders(null, nodeCall(call, null, arguments));
    }

    private @Nullable CompletableFuture<@Nullable Object> toOneNode(
            long node, Call call, Consumer<@Nullable ReplyCallback> send) {
        if (!call.request()) {
            messenger.requireRoom(node);
            send.accept(null);
            return null;
        }
        return request(call, answer -> {
            messenger.requireRoom(node);
            requireFewerOpen(messenger.openRequests(node));
            send.accept(answer);
        });
    }

    /** A request that can't be sent fails like any other, instead of throwing. */
    private CompletableFuture<@Nullable Object> request(Call call, Consumer<ReplyCallback> send) {
        FutureAnswer answer = new FutureAnswer(call, payloads);
        try {
            send.accept(answer);
        } catch (Failure failure) {
            answer.failed(failure);
        }
        return answer.future();
    }

    void requireFewerOpen(int openRequests) {
        int most = settings.limits().maxOpenRequests();
        if (openRequests >= most) {
            throw new Failure(Code.UNAVAILABLE, "the receiver has limits.max_open_requests, " + most + ", unanswered");
        }
    }

    private long timeoutMillis(Call call) {
        return call.options().timeoutMillis() > 0
                ? call.options().timeoutMillis()
                : settings.timeouts().requestMs();
    }

    CallMemory load() {
        return load;
    }

    /** How long a node waits that only passes a call on: until its handler must have ended one way or another. */
    long forwardingMillis() {
        return settings.timeouts().asyncMs() + settings.timeouts().requestMs();
    }

    /** A one-way call has nobody to tell, so this is logged too. */
    Failure unknownHere(int callId, long fromNode) {
        String subject =
                "Node %d sent the call %08x, which this node's scripts don't declare".formatted(fromNode, callId);
        thread.errors().log().log(LOG, Level.WARN, subject, () -> subject);
        return new Failure(Code.UNKNOWN_CALL, "the scripts of the receiving node don't declare this call");
    }

    private Message.NodeCall nodeCall(Call call, @Nullable WorldObject object, @Nullable Object[] arguments) {
        FrameBuffer out = writer.payload(call, arguments);
        byte[] payload = out.bytes().toBytes();
        payloads.release(out);
        return nodeCall(call, object, 0, payload);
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

    World world() {
        return world;
    }

    ScriptThread thread() {
        return thread;
    }

    Payloads payloads() {
        return payloads;
    }

    Routes routes() {
        return routes;
    }

    CallWriter writer() {
        return writer;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    Settings.Limits limits() {
        return settings.limits();
    }
}
