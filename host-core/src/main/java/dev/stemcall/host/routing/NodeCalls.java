package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.world.AreaState;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes {@code Node} calls to the node that they are for, and runs them there. Those from one node start in order. */
final class NodeCalls {
    private final Router router;
    private final NodeMessenger messenger;

    NodeCalls(Router router, NodeMessenger messenger) {
        this.router = router;
        this.messenger = messenger;
        messenger.on(Message.NodeCall.class, this::receive);
    }

    /** To the object's home, once it has one. */
    void toHome(WorldObject object, Message.NodeCall call, long timeoutMillis, @Nullable ReplyCallback answer) {
        ReplyCallback timed = answer == null || object.isReady() ? answer : messenger.timed(timeoutMillis, answer);
        object.whenReady(
                () -> messenger.ask(object.exists() ? object.home() : messenger.self(), call, timeoutMillis, timed));
    }

    /** To every node that holds the object, or with none to every node. */
    void toHolders(@Nullable WorldObject object, Message.NodeCall call) {
        if (object == null) {
            messenger.tell(messenger.self(), call);
            messenger.tell(messenger.others(), call);
            return;
        }
        object.whenReady(() -> {
            AreaState area = object instanceof EntityState entity ? entity.place() : (AreaState) object;
            Set<Long> holders = new LinkedHashSet<>(area.nodes());
            holders.add(area.home());
            holders.forEach(node -> messenger.tell(node, call));
        });
    }

    private void receive(ReplyContext request, Message.NodeCall call) {
        if (call.object() == 0) {
            start(request, call, null);
            return;
        }
        WorldObject object = router.world().find(call.object());
        if (object == null) {
            throw gone();
        }
        object.whenReady(() -> request.attempt(() -> {
            if (!object.exists()
                    || call.hops() > Message.MAX_HOPS
                    || (!object.isLocal() && object.home() == messenger.self())) {
                throw gone();
            } else if (object.isLocal() || !call.follow()) {
                start(request, call, object);
            } else {
                messenger.ask(object.home(), call.passedOn(), router.forwardingMillis(), request.ifAsked());
            }
        }));
    }

    private static Failure gone() {
        return new Failure(Code.NOT_FOUND, "the object that the call is for is gone");
    }

    private void start(ReplyContext request, Message.NodeCall message, @Nullable WorldObject object) {
        Route route = router.routes().find(message.callId());
        if (route == null || !route.call().target().reachesNodes()) {
            throw router.unknownHere(message.callId(), request.from());
        }
        Call call = route.call();
        WireReader in = new WireReader(message.payload());
        router.payloads().validateArguments(call, in);
        int leading = (call.relayable() ? 1 : 0) + (call.addressed() ? 1 : 0);
        @Nullable Object[] arguments = router.payloads().readArguments(call, in, leading);
        if (call.relayable()) {
            arguments[0] = message.sender();
        }
        if (call.addressed()) {
            arguments[leading - 1] = object;
        }
        HandlerCallback ending = request.ifAsked() == null
                ? HandlerCallback.IGNORED
                : HandlerCallback.of(value -> router.writer().reply(request, call, value), request::failed);
        router.thread().start(Objects.requireNonNull(route.handler()), arguments, ending);
    }
}
