package dev.stemcall.client.internal;

import dev.stemcall.client.Sender;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.RelayAudience;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds a call by its name, and checks that it is sent in the way that it is declared. */
abstract class NamedSender implements Sender {
    /** The client that carries these calls. */
    abstract LiveClient through();

    /** The area or entity that these calls are addressed to. */
    abstract @Nullable WorldObject addressee();

    @Override
    public void call(String name, @Nullable Object... arguments) {
        Call call = serverCall(name, false);
        long target = target(call);
        through().write(out -> out.call(call, 0, target, spread(arguments)));
    }

    @Override
    public @Nullable Object request(String name, @Nullable Object... arguments) {
        Call call = serverCall(name, true);
        return through().requests().await(call, ask(call, arguments));
    }

    @Override
    public CompletableFuture<@Nullable Object> requestAsync(String name, @Nullable Object... arguments) {
        Call call = serverCall(name, true);
        return through().requests().inOrder(call, ask(call, arguments));
    }

    @Override
    public void relay(RelayAudience audience, String name, @Nullable Object... arguments) {
        if (audience == RelayAudience.SINGLE_CLIENT) {
            throw new IllegalArgumentException("SingleClient needs a receiver; use relayTo");
        }
        sendRelay(audience, 0, name, arguments);
    }

    @Override
    public void relayTo(long player, String name, @Nullable Object... arguments) {
        sendRelay(RelayAudience.SINGLE_CLIENT, player, name, arguments);
    }

    private void sendRelay(RelayAudience audience, long receiver, String name, @Nullable Object[] arguments) {
        Call call = through().codec().clientCall(name);
        if (!call.relayable()) {
            throw new IllegalArgumentException(name + " is declared without Relay, so only the server sends it");
        }
        long target = target(call);
        through().write(out -> out.relay(call, audience, receiver, target, spread(arguments)));
    }

    private ObjIntConsumer<FrameWriter> ask(Call call, @Nullable Object[] arguments) {
        long target = target(call);
        return (out, ticket) -> out.call(call, ticket, target, spread(arguments));
    }

    private Call serverCall(String name, boolean request) {
        Call call = through().codec().serverCall(name);
        if (call.request() != request) {
            throw new IllegalArgumentException(
                    name + (request ? " is a one-way call; use call" : " is a request; use request or requestAsync"));
        }
        return call;
    }

    /** Checks that the call may be sent from here, and returns the id that it is addressed to. */
    final long target(Call call) {
        WorldObject object = addressee();
        String on = call.options().on();
        if (!Objects.equals(on, object == null ? null : object.kind())) {
            throw new IllegalArgumentException(
                    on == null
                            ? call.name() + " is not declared On "
                                    + Objects.requireNonNull(object).kind() + "; send it from the player"
                            : call.name() + " is declared On " + on + "; send it from one");
        }
        return object == null ? 0 : object.id();
    }

    /** Java passes a lone null as no array at all. */
    private static @Nullable Object[] spread(@Nullable Object @Nullable [] arguments) {
        return arguments == null ? new Object[1] : arguments;
    }
}
