package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.realtime.ScreenTime;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.Recipients;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a client's relay to the audience that it picked. */
public final class Relays {
    private static final RelayAudience[] AUDIENCES = RelayAudience.values();

    private final Router router;
    private final Directory directory;
    private final Payloads payloads;

    public Relays(Router router, Directory directory, Payloads payloads) {
        this.router = router;
        this.directory = directory;
        this.payloads = payloads;
    }

    /** The audience with this number. Throws Forbidden unless the call's tag lists it. */
    static RelayAudience allowed(Call call, int number) {
        for (RelayAudience audience : AUDIENCES) {
            if (audience.number() == number && call.options().relay().contains(audience)) {
                return audience;
            }
        }
        throw new Failure(
                Code.FORBIDDEN,
                call.name() + " may be relayed only to " + call.options().relay());
    }

    /** Hears a guard's verdict, and forwards the payload on true. */
    HandlerCallback afterGuard(ClientCall call, @Nullable WorldObject object, byte[] payload) {
        final class Verdict implements HandlerCallback, ScreenTime.Source {
            @Override
            public void succeeded(@Nullable Object verdict) {
                if (verdict instanceof Boolean allowed && allowed) {
                    forward(call, object, new WireReader(payload));
                } else {
                    call.failed(new Failure(Code.REFUSED, "the relay's guard rejected it"));
                }
            }

            @Override
            public void failed(Failure failure) {
                call.failed(failure);
            }

            @Override
            public PlayerState caller() {
                return call.caller;
            }

            @Override
            public @Nullable ScreenTime screenTime() {
                return call.screenTime();
            }
        }
        return new Verdict();
    }

    void forward(ClientCall call, @Nullable WorldObject object, WireReader payload) {
        Call declared = call.route.call();
        try {
            router.spread(
                    reach(call, object), declared, call.caller.id(), payloads.readArguments(declared, payload, 0));
        } catch (BadValue bad) {
            // An any is forwarded in the host's spelling, which may be longer than the sender's.
            call.refused(new Failure(Code.TOO_LARGE, String.valueOf(bad.getMessage())));
            return;
        } catch (Failure failure) {
            call.refused(failure);
            return;
        }
        call.succeeded(null);
    }

    /** A call that is addressed to an object never goes beyond those who see it. */
    private Recipients reach(ClientCall call, @Nullable WorldObject object) {
        return switch (Objects.requireNonNull(call.audience)) {
            case ALL_CLIENTS -> all(object);
            case OTHER_CLIENTS -> all(object).except(call.caller);
            case ALL_CLIENTS_IN_AREA -> near(call, object);
            case OTHER_CLIENTS_IN_AREA -> near(call, object).except(call.caller);
            case SINGLE_CLIENT -> one(call.receiver, object);
        };
    }

    private Recipients all(@Nullable WorldObject object) {
        return object == null ? Recipients.everyone(router) : object.viewers();
    }

    private static Recipients near(ClientCall call, @Nullable WorldObject object) {
        return object == null ? call.caller.viewers() : object.viewers();
    }

    private Recipients one(long id, @Nullable WorldObject object) {
        if (directory.find(id) instanceof PlayerState player
                && (object == null || player.replica().sees(object.replica()))) {
            return new Recipients(router, Recipients.Scope.UNION, List.of(player), List.of(), object);
        }
        throw new Failure(Code.NOT_FOUND, "there is no such receiver");
    }
}
