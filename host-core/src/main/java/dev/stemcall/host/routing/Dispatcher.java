package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.realtime.Confirmations;
import dev.stemcall.host.realtime.ScreenTime;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Starts a client's call when its turn has come: checks who may, finds what it is addressed to, and runs it. */
public final class Dispatcher {
    private final Directory directory;
    private final Routes routes;
    private final ScriptThread thread;
    private final Payloads payloads;
    private final NodeMessenger messenger;
    private final Relays relays;
    private final AnswerSender answers;
    private final Confirmations confirmations;
    private final long forwardingMillis;

    public Dispatcher(
            Directory directory,
            Routes routes,
            ScriptThread thread,
            Payloads payloads,
            NodeMessenger messenger,
            Relays relays,
            AnswerSender answers,
            Confirmations confirmations,
            Settings.Timeouts timeouts) {
        this.directory = directory;
        this.routes = routes;
        this.thread = thread;
        this.payloads = payloads;
        this.messenger = messenger;
        this.relays = relays;
        this.answers = answers;
        this.confirmations = confirmations;
        this.forwardingMillis = Message.forwardingMillis(timeouts);
        messenger.on(
                Message.Perform.class,
                (request, call) -> routes.whenOpen(() -> request.attempt(() -> receive(request, call))));
    }

    /** The payload has been validated, and is valid only during this call. */
    void perform(ClientCall call, WireReader payload) {
        Call declared = call.route.call();
        String role = declared.options().role();
        if (role != null && !call.caller.roles().contains(role)) {
            call.refused(new Failure(Code.FORBIDDEN, declared.name() + " needs the role " + role));
        } else if (!declared.addressed()) {
            run(call, null, payload);
        } else {
            WorldObject object = directory.find(call.objectId);
            if (object == null || object.isReady()) {
                address(call, object, payload);
            } else {
                byte[] kept = payload.copy(payload.remaining());
                object.whenReady(() -> address(call, object, new WireReader(kept)));
            }
        }
    }

    /** The caller's node refuses only what its client can't see. The home, which knows the truth, checks everything. */
    private void address(ClientCall call, @Nullable WorldObject object, WireReader payload) {
        if (object != null
                && isElsewhere(object, call)
                && (!call.caller.isLocal() || call.caller.replica().mayAddress(object.replica()))) {
            call.target = object.replica();
            call.passedOn = true;
            passOn(call, object.home(), payload);
            return;
        }
        Failure refusal = refusal(call, object);
        if (refusal == null) {
            run(call, object, payload);
        } else {
            call.refused(refusal);
        }
    }

    private boolean isElsewhere(WorldObject object, ClientCall call) {
        return object.exists() && object.home() != messenger.self() && call.hops() <= Message.MAX_HOPS;
    }

    private void passOn(ClientCall call, long home, WireReader payload) {
        Call declared = call.route.call();
        String audience = call.audience == null ? "" : call.audience.toString();
        FutureAnswer answer = new FutureAnswer(declared, payloads);
        var _ = answer.future().whenComplete((value, error) -> {
            if (error instanceof Failure failure) {
                call.failed(failure);
            } else {
                call.succeeded(value);
            }
        });
        messenger.ask(
                home,
                new Message.Perform(
                        call.caller.id(),
                        declared.id(),
                        call.objectId,
                        audience,
                        call.receiver,
                        call.hops() + 1,
                        toMessage(call.screenTime()),
                        payload.copy(payload.remaining())),
                forwardingMillis,
                answer);
    }

    /** Times travel relative to now, because the nodes' clocks may differ. */
    private List<Long> toMessage(@Nullable ScreenTime time) {
        if (time == null) {
            return List.of();
        }
        ScreenTime relative = time.plus(-thread.clock().epochMillis());
        return List.of(relative.claimedMillis(), relative.receivedMillis());
    }

    private @Nullable ScreenTime fromMessage(List<Long> times) {
        return times.isEmpty()
                ? null
                : new ScreenTime(times.getFirst(), times.getLast())
                        .plus(thread.clock().epochMillis());
    }

    private void receive(ReplyContext request, Message.Perform message) {
        Route route = routes.forNode(message.callId(), request.from(), _ -> true);
        if (!(directory.find(message.player()) instanceof PlayerState caller)) {
            throw ClientSender.left();
        } else {
            WireReader payload = new WireReader(message.payload());
            payloads.validateArguments(route.call(), payload);
            RelayAudience audience = RelayAudience.named(message.audience())
                    .map(named -> Relays.allowed(route.call(), named.number()))
                    .orElse(null);
            perform(
                    new ClientCall(
                            caller,
                            route,
                            message.object(),
                            audience,
                            message.receiver(),
                            fromMessage(message.screenTime())) {
                        @Override
                        int hops() {
                            return message.hops();
                        }

                        @Override
                        public void succeeded(@Nullable Object value) {
                            if (route.isInput()) {
                                confirmations.afterChanges(caller.replica(), target, request::done);
                            } else {
                                answers.reply(request, route.call(), value);
                            }
                        }

                        @Override
                        public void failed(Failure failure) {
                            answers.fail(request, failure);
                        }

                        @Override
                        void refused(Failure failure) {
                            request.failed(failure);
                        }
                    },
                    payload);
        }
    }

    private static @Nullable Failure refusal(ClientCall call, @Nullable WorldObject object) {
        CallOptions options = call.route.call().options();
        if (object == null
                || !object.kind().equals(options.on())
                || !call.caller.replica().mayAddress(object.replica())) {
            return new Failure(Code.NOT_FOUND, "the caller sees no " + options.on() + " with that id");
        } else if (object instanceof EntityState entity
                && !options.anyViewer()
                && !call.caller.equals(entity.owner())) {
            return new Failure(
                    Code.FORBIDDEN,
                    "only its owner may call " + call.route.call().name() + " on a " + options.on());
        }
        return object.isLocal() ? null : new Failure(Code.UNAVAILABLE, "the entity keeps moving between nodes");
    }

    private void run(ClientCall call, @Nullable WorldObject object, WireReader payload) {
        Binding guard = call.route.guard();
        if (call.audience == null) {
            start(Objects.requireNonNull(call.route.handler()), call, object, payload, call);
        } else if (guard == null) {
            relays.forward(call, object, payload);
        } else {
            byte[] kept = payload.copy(payload.remaining());
            start(guard, call, object, new WireReader(kept), relays.afterGuard(call, object, kept));
        }
    }

    private void start(
            Binding binding,
            ClientCall call,
            @Nullable WorldObject object,
            WireReader payload,
            HandlerCallback ending) {
        @Nullable Object[] arguments = payloads.readArguments(call.route.call(), payload, object == null ? 1 : 2);
        arguments[0] = call.caller;
        if (object != null) {
            arguments[1] = object;
        }
        call.target = (object == null ? call.caller : object).replica();
        if (call.route.isInput()) {
            thread.startSynchronous(binding, arguments, ending);
        } else {
            thread.start(binding, arguments, ending);
        }
    }
}
