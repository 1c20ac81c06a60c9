package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.realtime.Confirmations;
import dev.stemcall.host.realtime.InputClock;
import dev.stemcall.host.realtime.ScreenTime;
import dev.stemcall.host.session.CallReceiver;
import dev.stemcall.host.session.RateLimit;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.sync.Viewer;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * One player's calls. Each is validated as it arrives, and starts once the one before has finished. A call that needn't
 * wait runs straight from the socket's bytes; one that must is kept as bytes, which is as small as it gets.
 */
public final class CallQueue implements CallReceiver {
    private static final Logger LOG = LoggerFactory.getLogger(CallQueue.class);

    /** A call counts once more against {@code limits.calls_per_second} for each so many values. */
    private static final int VALUES_PER_CALL = 1000;

    /** So does a relay for each so many bytes, or one client could send more than the others can read, and have them closed. */
    private static final int RELAYED_BYTES_PER_CALL = 1024;

    /** What a waiting call takes besides its payload. */
    private static final int WAITING_BYTES = 160;

    private final Shared shared;
    private final Routes routes;
    private final Payloads payloads;
    private final ScriptThread thread;
    private final Dispatcher dispatcher;
    private final AnswerSender answers;
    private final CallMemory memory;
    private final Settings.Limits limits;
    private final PlayerState player;
    private final Viewer client;
    private final Session session;
    private final Listener listener;
    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>(0);
    private final Set<Integer> openTickets = new HashSet<>(0);
    private final Map<Integer, RateLimit> rates = new HashMap<>(0);
    private @Nullable InputQueue inputs;
    private long waitingBytes;
    private int running;
    private long runningWeight;

    /** The call that those behind it are waiting for. */
    private @Nullable Own blocker;

    private @Nullable Runnable onIdle;
    private boolean refusing;
    private boolean paused;
    private boolean nextRequested;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Waiting(Own call, byte[] payload) {}

    /** Receives the session's events. */
    public interface Listener {
        /** The link has gone down, or come back. */
        void linkChanged();

        /** The session is over, though calls may still be running. */
        void ended();

        /** The queue is paused, and a call has finished. */
        void proceedIfQuiet();
    }

    /** What the queues of one node share. */
    public record Shared(
            Routes routes,
            Payloads payloads,
            ScriptThread thread,
            Dispatcher dispatcher,
            AnswerSender answers,
            CallMemory memory,
            InputClock inputClock,
            Confirmations confirmations,
            Settings.Limits limits) {}

    public CallQueue(Shared shared, PlayerState player, Listener listener) {
        this.shared = shared;
        this.routes = shared.routes();
        this.payloads = shared.payloads();
        this.thread = shared.thread();
        this.dispatcher = shared.dispatcher();
        this.answers = shared.answers();
        this.memory = shared.memory();
        this.limits = shared.limits();
        this.player = player;
        this.client = Objects.requireNonNull(player.replica().viewer());
        this.session = player.session();
        this.listener = listener;
    }

    @Override
    public void screen(int kind, int callId, int bodyBytes) {
        Route route = routes.forClient(kind, callId);
        route.countCall();
        Call call = route.call();
        int headerBytes = (kind == FrameKind.CALL ? 4 : kind == FrameKind.RELAY ? 13 : 8) + (call.addressed() ? 8 : 0);
        if (bodyBytes - headerBytes > call.options().maxBytesUnder(payloads.ceiling())) {
            throw new Failure(Code.TOO_LARGE, payloads.tooLarge(call, bodyBytes - headerBytes));
        }
    }

    @Override
    public void accept(int kind, int callId, int ticket, WireReader body) {
        Route route = routes.forClient(kind, callId);
        Call declared = route.call();
        if (refusing) {
            throw new Failure(Code.UNAVAILABLE, "the host is shutting down");
        } else if (declared.options().maxRate() > 0) {
            spendRate(declared);
        }
        int audience = kind == FrameKind.RELAY ? body.uint8() : 0;
        long receiver = kind == FrameKind.RELAY ? body.int64() : 0;
        long objectId = declared.addressed() ? body.int64() : 0;
        long values = payloads.validateArguments(declared, body);
        payloads.requireFew(values);
        session.charge(
                values / VALUES_PER_CALL + (kind == FrameKind.RELAY ? body.remaining() / RELAYED_BYTES_PER_CALL : 0));
        if (route.isInput() && kind != FrameKind.RELAY) {
            inputs().accept(route, ticket, objectId, body);
            return;
        }
        Own call = new Own(
                route,
                ticket,
                objectId,
                kind == FrameKind.RELAY ? Relays.allowed(declared, audience) : null,
                receiver,
                CallMemory.weigh(body.remaining(), values));
        if (waiting.isEmpty() && mayStart()) {
            start(call, body);
        } else {
            enqueue(call, body.copy(body.remaining()));
            requestNext();
        }
        if (!call.finished) {
            call.outlivedFrame = true;
            openTickets.add(ticket);
        }
    }

    @Override
    public void skipInput(int sequence) {
        inputs().skip(sequence);
    }

    private InputQueue inputs() {
        if (inputs == null) {
            inputs = new InputQueue(shared, player, client, this);
        }
        return inputs;
    }

    private void spendRate(Call call) {
        int perSecond = call.options().maxRate();
        RateLimit rate = rates.compute(
                call.id(), (_, old) -> old != null && old.perSecond() == perSecond ? old : new RateLimit(perSecond));
        long now = thread.gameTime().nanos();
        if (rate.waitNanos(now) > 0) {
            throw new Failure(
                    Code.RATE_LIMITED,
                    call.name() + " was called more than " + perSecond + " times a second (MaxRate)");
        }
        rate.spend(now, 1);
    }

    private boolean mayStart() {
        return blocker == null && !paused && !routes.isHeld();
    }

    private void start(Own call, WireReader payload) {
        boolean admitted = memory.admits(call.weight);
        running++;
        runningWeight += call.weight;
        memory.add(call.weight);
        blocker = call.route.call().options().concurrent() && memory.allowsMoreThan(runningWeight) ? null : call;
        if (admitted) {
            dispatcher.perform(call, payload);
        } else {
            call.refused(new Failure(
                    Code.UNAVAILABLE,
                    "running calls use too much memory (limits.total_argument_bytes); try again later"));
        }
    }

    private void enqueue(Own call, byte[] payload) {
        waiting.add(new Waiting(call, payload));
        waitingBytes += payload.length;
        memory.addWaiting(1);
    }

    private List<Waiting> takeWaiting() {
        List<Waiting> taken = List.copyOf(waiting);
        waiting.clear();
        waitingBytes = 0;
        memory.addWaiting(-taken.size());
        return taken;
    }

    /** Deferred, so that the hooks which the last call set off run before the next call does. */
    private void requestNext() {
        if (!nextRequested && blocker == null) {
            nextRequested = true;
            thread.defer(() -> routes.whenOpen(this::next));
        }
    }

    private void next() {
        nextRequested = false;
        if (session.wasKicked() && !waiting.isEmpty()) {
            dropWaiting("the player was kicked");
        }
        if (paused) {
            listener.proceedIfQuiet();
            return;
        } else if (blocker == null && !waiting.isEmpty()) {
            Waiting next = waiting.remove();
            waitingBytes -= next.payload().length;
            memory.addWaiting(-1);
            WireReader payload = new WireReader(next.payload());
            if (next.call().rebind(payload)) {
                start(next.call(), payload);
            }
        }
        if (!waiting.isEmpty()) {
            requestNext();
        } else if (running == 0 && onIdle != null) {
            Runnable idle = onIdle;
            onIdle = null;
            idle.run();
        }
        session.wake();
    }

    /** Starts no more calls until {@link #resume}. They are still received. */
    public void pause() {
        paused = true;
    }

    public void resume() {
        paused = false;
        requestNext();
    }

    public boolean isRunning() {
        return running > 0;
    }

    public boolean isIdle() {
        return running == 0 && waiting.isEmpty();
    }

    /** For a player that is about to move: no input stays unconfirmed on this node. */
    public void confirmInputs() {
        if (inputs != null) {
            inputs.confirmAll();
        }
    }

    /** Gives up the calls that have not started, for another node. */
    public List<Message.WaitingCall> export() {
        List<Message.WaitingCall> calls = takeWaiting().stream()
                .map(each -> new Message.WaitingCall(
                        each.call().route.call().id(),
                        each.call().ticket,
                        each.call().objectId,
                        each.call().audience == null ? 0 : each.call().audience.number(),
                        each.call().receiver,
                        each.call().weight,
                        each.payload()))
                .toList();
        session.wake();
        return calls;
    }

    /** Takes calls that another node had received. Its scripts may differ, so they are checked again. */
    public void restore(List<Message.WaitingCall> calls) {
        for (Message.WaitingCall call : calls) {
            try {
                int kind = call.audience() != 0
                        ? FrameKind.RELAY
                        : call.ticket() != 0 ? FrameKind.REQUEST : FrameKind.CALL;
                Route route = routes.forClient(kind, call.callId());
                payloads.validateArguments(route.call(), new WireReader(call.payload()));
                RelayAudience audience = call.audience() == 0 ? null : Relays.allowed(route.call(), call.audience());
                Own own = new Own(route, call.ticket(), call.object(), audience, call.receiver(), call.weight());
                own.outlivedFrame = true;
                openTickets.add(call.ticket());
                enqueue(own, call.payload());
            } catch (Failure failure) {
                refuse(call.callId(), call.ticket(), failure);
            }
        }
    }

    /** Refuses new calls from now on, and runs a task once those that were received have finished. */
    public void drain(Runnable then) {
        Runnable earlier = onIdle;
        refusing = true;
        onIdle = earlier == null
                ? then
                : () -> {
                    earlier.run();
                    then.run();
                };
        requestNext();
    }

    @Override
    public void dropWaiting(String why) {
        for (Waiting each : takeWaiting()) {
            openTickets.remove(each.call().ticket);
            answers.fail(client, each.call().route.call().id(), each.call().ticket, new Failure(Code.UNAVAILABLE, why));
        }
        requestNext();
    }

    @Override
    public void refuse(int callId, int ticket, Failure failure) {
        answers.fail(client, callId, ticket, failure);
        Route route = routes.find(callId);
        String subject =
                "Refused " + (route == null ? "an unknown call" : route.call().name()) + " with " + failure.code();
        thread.errors()
                .log()
                .log(
                        LOG,
                        Level.WARN,
                        subject,
                        () -> "%s, from player %d at %s (call id %08x): %s"
                                .formatted(subject, player.id(), session.address(), callId, failure.reason()));
    }

    @Override
    public boolean isOpen(int ticket) {
        return !openTickets.isEmpty() && openTickets.contains(ticket);
    }

    @Override
    public boolean hasRoom() {
        return waiting.size() + running < limits.maxQueuedCalls() && waitingBytes < payloads.ceiling();
    }

    @Override
    public long queuedBytes() {
        return waitingBytes + (long) WAITING_BYTES * waiting.size();
    }

    @Override
    public void linkChanged() {
        listener.linkChanged();
    }

    @Override
    public void ended(Code code) {
        listener.ended();
    }

    /** A call whose answer goes to this node's own client. */
    private final class Own extends ClientCall {
        final int ticket;
        final long weight;
        boolean finished;
        boolean outlivedFrame;

        Own(Route route, int ticket, long objectId, @Nullable RelayAudience audience, long receiver, long weight) {
            super(player, route, objectId, audience, receiver, ScreenTime.of(session, thread.clock()));
            this.ticket = ticket;
            this.weight = weight;
        }

        /** Follows a reload that came while the call was waiting, or refuses the call. */
        @SuppressWarnings("ReferenceEquality") // Each load makes routes of its own.
        boolean rebind(WireReader payload) {
            int callId = route.call().id();
            try {
                Route live = routes.forClient(
                        audience != null ? FrameKind.RELAY : ticket != 0 ? FrameKind.REQUEST : FrameKind.CALL, callId);
                if (live != route) {
                    route = live;
                    payloads.validateArguments(live.call(), payload);
                    if (audience != null) {
                        Relays.allowed(live.call(), audience.number());
                    }
                }
                return true;
            } catch (Failure failure) {
                openTickets.remove(ticket);
                refuse(callId, ticket, failure);
                return false;
            }
        }

        @Override
        public void succeeded(@Nullable Object value) {
            if (ticket != 0) {
                answers.reply(client, ticket, route.call(), value);
            }
            finish();
        }

        @Override
        public void failed(Failure failure) {
            answers.fail(client, route.call().id(), ticket, failure);
            finish();
        }

        @Override
        void refused(Failure failure) {
            refuse(route.call().id(), ticket, failure);
            finish();
        }

        private void finish() {
            finished = true;
            running--;
            runningWeight -= weight;
            memory.add(-weight);
            if (equals(blocker)) {
                blocker = null;
            }
            if (outlivedFrame) {
                openTickets.remove(ticket);
                requestNext();
            }
        }
    }
}
