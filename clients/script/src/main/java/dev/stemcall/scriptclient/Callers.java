package dev.stemcall.scriptclient;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The implementation of {@code ServerCall} and {@code relay} on a client. */
final class Callers {
    private Callers() {}

    static Caller toServer(ClientWorld world, WorldObject from) {
        return (call, arguments) -> {
            if (call.request()) {
                return request(world, from, call, arguments);
            }
            oneWay(world, call, () -> from.call(call.name(), arguments));
            return null;
        };
    }

    static Caller relay(ClientWorld world, WorldObject from, String name, long receiver) {
        RelayAudience audience = RelayAudience.named(name)
                .orElseThrow(() -> new IllegalArgumentException(
                        name + " is not an audience; use one of " + List.of(RelayAudience.values())));
        if ((audience == RelayAudience.SINGLE_CLIENT) == (receiver == 0)) {
            throw new IllegalArgumentException(
                    "SingleClient needs a player's id, and the other audiences don't take one");
        }
        return (call, arguments) -> {
            oneWay(
                    world,
                    call,
                    receiver == 0
                            ? () -> from.relay(audience, call.name(), arguments)
                            : () -> from.relayTo(receiver, call.name(), arguments));
            return null;
        };
    }

    /** As on the server, a call that can't be delivered doesn't throw in the sender. */
    private static void oneWay(ClientWorld world, Call call, Runnable send) {
        world.thread().requireCurrent();
        try {
            send.run();
            world.meter().sent();
        } catch (Failure unavailable) {
            if (!world.leaving) {
                world.meter().failed(call.name(), unavailable);
            }
        }
    }

    private static CompletableFuture<@Nullable Object> request(
            ClientWorld world, WorldObject from, Call call, @Nullable Object[] arguments) {
        world.thread().requireCurrent();
        long start = System.nanoTime();
        CompletableFuture<@Nullable Object> answer = new CompletableFuture<>();
        var _ = from.requestAsync(call.name(), arguments).whenComplete((value, error) -> {
            if (world.leaving) {
                // The scripts are about to end, and would only report that their request was cut off.
                return;
            } else if (error instanceof Failure failure) {
                world.meter().requestFailed(call.name(), failure);
                answer.completeExceptionally(failure);
            } else {
                world.meter().answered(call.name(), System.nanoTime() - start);
                answer.complete(value);
            }
            // The script goes on now, before the frames that came behind the answer.
            world.thread().runDeferred();
        });
        world.meter().sent();
        return answer;
    }
}
