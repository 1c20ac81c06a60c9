package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Takes {@code Node} calls to the node that they are for, and runs them there. Those from one node start in order. */
public final class NodeCalls {
    private final LongFunction<@Nullable WorldObject> objects;
    private final Routes routes;
    private final ScriptThread thread;
    private final Payloads payloads;
    private final NodeMessenger messenger;
    private final Replicator replicator;
    private final AnswerSender answers;
    private final long forwardingMillis;

    /** {@code objects} finds an object by its id, an area that has just closed too. */
    public NodeCalls(
            LongFunction<@Nullable WorldObject> objects,
            Routes routes,
            ScriptThread thread,
            Payloads payloads,
            NodeMessenger messenger,
            Replicator replicator,
            Settings.Timeouts timeouts) {
        this.objects = objects;
        this.routes = routes;
        this.thread = thread;
        this.payloads = payloads;
        this.messenger = messenger;
        this.replicator = replicator;
        this.answers = new AnswerSender(payloads, thread.journal(), replicator);
        this.forwardingMillis = Message.forwardingMillis(timeouts);
        messenger.on(Message.NodeCall.class, this::receive);
    }

    /** To the object's home, once it has one. */
    void toHome(WorldObject object, Message.NodeCall call, long timeoutMillis, @Nullable ReplyCallback answer) {
        ReplyCallback timed = answer == null || object.isReady() ? answer : messenger.timed(timeoutMillis, answer);
        object.whenReady(() -> {
            if (object.exists()) {
                toNode(object.home(), call, timeoutMillis, timed);
            } else if (timed != null) {
                timed.failed(gone(object));
            }
        });
    }

    void toNode(long node, Message.NodeCall call, long timeoutMillis, @Nullable ReplyCallback answer) {
        if (node != messenger.self()) {
            // The handler may send a call to a client, whose values must be as new as they are now.
            replicator.syncAll();
        }
        messenger.ask(node, call, timeoutMillis, answer);
    }

    /** To every node that holds the object, or with none to every node. */
    void toHolders(@Nullable WorldObject object, Message.NodeCall call) {
        if (object == null) {
            toNode(messenger.self(), call, 0, null);
            List.copyOf(messenger.others()).forEach(node -> toNode(node, call, 0, null));
            return;
        }
        object.whenReady(() -> {
            AreaHandle area = object instanceof EntityState entity ? entity.area() : (AreaHandle) object;
            Set<Long> holders = new LinkedHashSet<>(area.nodes());
            holders.add(area.home());
            holders.forEach(node -> toNode(node, call, 0, null));
        });
    }

    private void receive(ReplyContext request, Message.NodeCall call) {
        if (call.object() == 0) {
            start(request, call, null);
            return;
        }
        WorldObject object = objects.apply(call.object());
        if (object == null) {
            throw gone(null);
        }
        object.whenReady(() -> request.attempt(() -> {
            if (!object.exists()
                    || call.hops() > Message.MAX_HOPS
                    || (!object.isLocal() && object.home() == messenger.self())) {
                throw gone(object);
            } else if (object.isLocal() || !call.follow()) {
                start(request, call, object);
            } else {
                messenger.ask(object.home(), call.passedOn(), forwardingMillis, request.ifAsked());
            }
        }));
    }

    private static Failure gone(@Nullable WorldObject object) {
        return object instanceof AreaHandle area
                ? area.whyGone()
                : new Failure(Code.NOT_FOUND, "the call's target no longer exists");
    }

    private void start(ReplyContext request, Message.NodeCall message, @Nullable WorldObject object) {
        start(request, message.callId(), message.sender(), message.payload(), object, () -> {});
    }

    /** Runs the handler. {@code done} may run inside its last step. Throws a {@code Failure} if it can't start. */
    public void start(
            ReplyContext request,
            int callId,
            long sender,
            byte[] payload,
            @Nullable WorldObject object,
            Runnable done) {
        Route route =
                routes.forNode(callId, request.from(), call -> call.target().reachesNodes());
        Call call = route.call();
        WireReader in = new WireReader(payload);
        payloads.validateArguments(call, in);
        int leading = (call.relayable() ? 1 : 0) + (call.addressed() ? 1 : 0);
        @Nullable Object[] arguments = payloads.readArguments(call, in, leading);
        if (call.relayable()) {
            arguments[0] = sender;
        }
        if (call.addressed()) {
            arguments[leading - 1] = object;
        }
        HandlerCallback callback = request.ifAsked() == null
                ? HandlerCallback.either(done)
                : HandlerCallback.of(
                        value -> {
                            answers.reply(request, call, value);
                            done.run();
                        },
                        failure -> {
                            answers.fail(request, failure);
                            done.run();
                        });
        thread.start(Objects.requireNonNull(route.handler()), arguments, callback);
    }
}
