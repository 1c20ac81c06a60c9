package dev.stemcall.scriptclient;

import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import dev.stemcall.client.ClientListener;
import dev.stemcall.client.IncomingCall;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One player, played by the {@code client} and {@code onClient} sections of its own copy of the scripts. Handlers and hooks
 * start in the order of their frames, and none waits for another. Its callbacks belong to the script thread.
 */
public final class ScriptClient {
    private final ScriptLoop loop;
    private final ScriptThread thread;
    private final Contract contract;
    private final TrafficListener meter;
    private final ClientWorld world;
    private final ScriptVersion version;
    private final Bindings bindings;
    private volatile @Nullable Client client;

    /** Runs the scripts' top-level code, on the calling thread. Throws {@link LoadFailed}. */
    public ScriptClient(CompiledScripts scripts, ScriptLoop loop, TrafficListener meter) {
        this.loop = loop;
        this.thread = loop.thread();
        this.contract = scripts.contract();
        this.meter = meter;
        this.world = new ClientWorld(thread, meter);
        this.version = new ScriptVersion(thread, _ -> {});
        this.bindings = scripts.load(version, new ClientHost(world, loop.settings()));
    }

    /** Whether the scripts have a client side at all. */
    public boolean hasHandlers() {
        return !bindings.in(Section.CLIENT).isEmpty()
                || !bindings.in(Section.ON_CLIENT).isEmpty();
    }

    /** Connects, once. The scripts end when the client closes. */
    public Client connect(ClientBuilder builder) {
        try {
            Client connected = builder.contract(contract)
                    .executor(loop.executor())
                    .otherwise(this::handle)
                    .listener(new Hooks())
                    .connect();
            client = connected;
            return connected;
        } catch (RuntimeException e) {
            loop.run(version::close);
            throw e;
        }
    }

    /** Closes the client, if it has connected. From any thread but the script thread. */
    public void leave() {
        Client connected = client;
        if (connected != null) {
            world.leaving = true;
            connected.close();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The client awaits an answer that is a future.
    private @Nullable Object handle(IncomingCall incoming) {
        meter.received();
        Call call = incoming.call();
        Binding binding = bindings.find(Section.CLIENT, call.name());
        if (binding == null) {
            if (call.request()) {
                throw new Failure(Code.UNKNOWN_CALL, "the client has no handler for " + call.name());
            }
            return null;
        }
        CompletableFuture<@Nullable Object> answer = new CompletableFuture<>();
        HandlerCallback ending = call.request()
                ? HandlerCallback.of(answer::complete, answer::completeExceptionally)
                : HandlerCallback.IGNORED;
        thread.start(binding, world.argumentsOf(incoming), ending);
        thread.runDeferred();
        return answer;
    }

    private void fire(Hook hook, Object... arguments) {
        for (Binding binding : bindings.of(hook)) {
            thread.startTrimmed(unawaited(binding), arguments, HandlerCallback.IGNORED);
        }
        thread.runDeferred();
    }

    /** Nothing waits for a hook, so it has no time limit: a bot's whole life may be one loop in {@code ready}. */
    private static Binding unawaited(Binding hook) {
        Handler handler = (arguments, outcome) -> {
            hook.handler().run(arguments, outcome);
            outcome.succeed(null);
        };
        return new Binding(handler, hook.scope(), hook.signature(), hook.origin());
    }

    private final class Hooks implements ClientListener {
        @Override
        public void ready(WorldObject player) {
            version.activate();
            fire(Hook.READY, world.arrive(player));
        }

        @Override
        public void appear(WorldObject object) {
            fire(Hook.APPEAR, world.of(object));
        }

        @Override
        public void vanish(WorldObject object) {
            fire(Hook.VANISH, world.forget(object));
        }

        @Override
        public void change(WorldObject object, String property) {
            fire(Hook.CHANGE, world.of(object), property);
        }

        @Override
        public void link(boolean up) {
            meter.link(up);
        }

        @Override
        public void failed(String call, Failure failure) {
            meter.failed(call, failure);
        }

        @Override
        public void error(Throwable error) {
            meter.error(error);
        }

        @Override
        public void closed(Code code, String reason) {
            fire(Hook.CLOSED, code.toString(), reason);
            version.close();
            meter.closed(code, reason);
        }
    }
}
