package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.realtime.InputRate;
import dev.stemcall.host.realtime.ScreenTime;
import dev.stemcall.host.session.CallReceiver;
import dev.stemcall.host.sync.Replica;
import dev.stemcall.host.sync.Viewer;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One player's {@code Input} calls. Each runs as it arrives, beside the {@link CallQueue}, or is skipped for being over its
 * rate. They stay here only while they wait for a reload, an area or another node. Belongs to the node's thread.
 */
final class InputQueue {
    /** The sequence of an input that came in a Call frame, and is not confirmed. */
    static final int NO_SEQUENCE = 0;

    private final CallQueue.Shared shared;
    private final PlayerState player;
    private final Viewer client;
    private final CallReceiver calls;
    private final Map<Integer, InputRate> rates = new HashMap<>();
    private final ArrayDeque<Input> open = new ArrayDeque<>();

    /** What the inputs since the last Confirm were addressed to, which the client may be predicting. */
    private final Set<Replica> controlled = new LinkedHashSet<>(2);

    private final Runnable confirm = this::confirm;
    private long openBytes;

    /** The last input that has been dealt with, like all before it, unless it has been confirmed too. */
    private int unconfirmed = NO_SEQUENCE;

    private boolean ranElsewhere;

    /** A client that is behind gets one Confirm at a time, so that they can't pile up. */
    private boolean confirmWaits;

    InputQueue(CallQueue.Shared shared, PlayerState player, Viewer client, CallReceiver calls) {
        this.shared = shared;
        this.player = player;
        this.client = client;
        this.calls = calls;
    }

    /** The payload has been validated, and is valid only during this call. */
    void accept(Route route, int sequence, long objectId, WireReader payload) {
        Call call = route.call();
        int perSecond = call.options().inputRate();
        if (open.size() >= shared.limits().maxQueuedCalls()
                || openBytes >= shared.payloads().ceiling()
                || !rates.computeIfAbsent(call.id(), _ -> new InputRate()).tryAcquire(perSecond, shared.inputClock())) {
            skipOverRate(call, sequence);
            return;
        }
        Input input = new Input(route, sequence, objectId, payload.remaining());
        open.add(input);
        openBytes += input.bytes;
        if (shared.routes().isHeld()) {
            WireReader kept = new WireReader(payload.copy(input.bytes));
            shared.routes().whenOpen(() -> input.startAfterReload(kept));
        } else {
            shared.dispatcher().perform(input, payload);
        }
    }

    private void skipOverRate(Call call, int sequence) {
        if (sequence == NO_SEQUENCE) {
            String reason =
                    call.name() + " was called more than " + call.options().inputRate() + " times a second (Input)";
            calls.refuse(call.id(), 0, new Failure(Code.RATE_LIMITED, reason));
        } else {
            client.session().countFailure(Code.RATE_LIMITED);
            skip(sequence);
        }
    }

    /** Confirms an input that is not run, with those before it. */
    void skip(int sequence) {
        if (sequence != NO_SEQUENCE && open.isEmpty()) {
            unconfirmed = sequence;
            shared.confirmations().afterChanges(player.replica(), null, confirm);
        } else if (sequence != NO_SEQUENCE) {
            open.getLast().confirms = sequence;
        }
    }

    /** Confirms all inputs now, for a player that leaves this node. Those that have not started never will. */
    void confirmAll() {
        open.forEach(input -> input.finished = true);
        removeFinished();
        shared.confirmations().finish(player.replica());
        confirmWaits = false;
        confirm();
    }

    private void removeFinished() {
        while (!open.isEmpty() && open.getFirst().finished) {
            Input input = open.removeFirst();
            openBytes -= input.bytes;
            unconfirmed = input.confirms == NO_SEQUENCE ? unconfirmed : input.confirms;
        }
    }

    private void confirm() {
        if (unconfirmed != NO_SEQUENCE && !confirmWaits) {
            confirmWaits = !client.confirm(unconfirmed, controlled, ranElsewhere, this::confirmSent);
            unconfirmed = NO_SEQUENCE;
            ranElsewhere = false;
            controlled.clear();
        }
    }

    private void confirmSent() {
        shared.thread().nextTurn(() -> {
            confirmWaits = false;
            shared.confirmations().afterChanges(player.replica(), null, confirm);
        });
    }

    private final class Input extends ClientCall {
        final boolean sequenced;
        final int bytes;

        /** Its own sequence, or that of the last skipped input behind it. */
        int confirms;

        boolean finished;

        Input(Route route, int sequence, long objectId, int bytes) {
            super(
                    player,
                    route,
                    objectId,
                    null,
                    0,
                    ScreenTime.of(client.session(), shared.thread().clock()));
            this.sequenced = sequence != NO_SEQUENCE;
            this.confirms = sequence;
            this.bytes = bytes;
        }

        void startAfterReload(WireReader payload) {
            if (finished || client.session().hasEnded()) {
                return;
            }
            try {
                route = shared.routes().forClient(FrameKind.CALL, route.call().id());
                shared.payloads().validateArguments(route.call(), payload);
            } catch (Failure failure) {
                refused(failure);
                return;
            }
            shared.dispatcher().perform(this, payload);
        }

        @Override
        public void succeeded(@Nullable Object value) {
            finish();
        }

        @Override
        public void failed(Failure failure) {
            if (!isTooLate(failure)) {
                shared.answers().fail(client, route.call().id(), 0, failure);
            }
            finish();
        }

        @Override
        void refused(Failure failure) {
            if (!isTooLate(failure)) {
                calls.refuse(route.call().id(), 0, failure);
            }
            finish();
        }

        /** Inputs are always on their way when their object vanishes, which is nobody's fault. */
        private boolean isTooLate(Failure failure) {
            return sequenced && failure.code() == Code.NOT_FOUND;
        }

        private void finish() {
            if (finished) {
                return;
            }
            finished = true;
            removeFinished();
            ranElsewhere |= passedOn;
            if (sequenced && target != null) {
                controlled.add(target);
            }
            shared.confirmations().afterChanges(player.replica(), passedOn ? null : target, confirm);
        }
    }
}
