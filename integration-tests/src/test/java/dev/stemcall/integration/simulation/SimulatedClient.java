package dev.stemcall.integration.simulation;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Target;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Decoder;
import dev.stemcall.wire.Encoder;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One account's game client. When its player ends, it logs in again. A scenario overrides the methods that it has checks for. */
class SimulatedClient implements ClientSession.Listener {
    /** What a well-behaved client may be closed with. */
    private static final Set<Code> FAIR_ENDS =
            EnumSet.of(Code.UNAVAILABLE, Code.NOT_FOUND, Code.SHUTDOWN, Code.TIMEOUT, Code.REPLACED);

    private static final HStrings NO_HSTRINGS = new HStrings() {
        @Override
        public @Nullable String text(long hash) {
            return null;
        }

        @Override
        public long sending(String text) {
            throw new UnsupportedOperationException("simulated clients have no hstrings");
        }
    };

    private record Request(Call call, CompletableFuture<@Nullable Object> answer) {}

    final String account;
    private final Cluster cluster;
    private final Simulation simulation;
    private final Contract contract;
    private final Encoder encoder = new Encoder(NO_HSTRINGS, AnyJson.FORMAT);
    private final Decoder decoder = new Decoder(NO_HSTRINGS, AnyJson.FORMAT);
    private final Map<Integer, Request> requests = new LinkedHashMap<>();
    private @Nullable ClientSession session;
    private @Nullable ClientWorld world;
    private int lastTicket;
    private boolean gone;

    SimulatedClient(Cluster cluster, String account) {
        this.cluster = cluster;
        this.simulation = cluster.simulation;
        this.account = account;
        this.contract = cluster.scripts.contract();
        logIn();
    }

    /** A call from the host, with the object that it is addressed to, if any. Gives the answer, if it is a request. */
    @Nullable
    Object onCall(String name, ClientWorld.@Nullable Seen object, @Nullable Object[] arguments) {
        return null;
    }

    void onValue(ClientWorld.Seen object, String property) {}

    /** A call or a request of its own has failed. */
    void onFailure(String name, Code code) {}

    /** Its player is over, or its login has failed. */
    void onEnd(Code code, String reason) {}

    /** Whether it has a player, though its link may be down. */
    final boolean isPlaying() {
        return world != null && world.isReady();
    }

    final boolean isOnline() {
        return isPlaying() && session.isOnline();
    }

    final ClientWorld world() {
        return Objects.requireNonNull(world);
    }

    final Optional<SimulatedLink> link() {
        return Optional.ofNullable(session).map(ClientSession::link);
    }

    final int openRequests() {
        return requests.size();
    }

    final void logIn() {
        if (session == null && !gone) {
            session = new ClientSession(cluster, account, this);
        }
    }

    final void leave(boolean withClose) {
        if (session != null) {
            session.leave(withClose);
        }
    }

    /** Leaves, and never logs in again. */
    final void quit() {
        gone = true;
        leave(true);
    }

    /** Only while it is playing. An {@code On} call takes its object's id first. Gives a request's answer. */
    final CompletableFuture<@Nullable Object> send(String name, @Nullable Object... arguments) {
        Call call = contract.call(Target.SERVER, name).orElseThrow();
        simulation.trace(() -> world + " sends " + name + Arrays.toString(arguments));
        CompletableFuture<@Nullable Object> answer = new CompletableFuture<>();
        WireWriter out = new WireWriter();
        int start = out.beginFrame(call.request() ? FrameKind.REQUEST : FrameKind.CALL);
        out.int32(call.id());
        if (call.request()) {
            out.int32(++lastTicket);
            requests.put(lastTicket, new Request(call, answer));
        }
        if (call.addressed()) {
            out.int64((Long) arguments[0]);
        }
        encoder.arguments(
                call.parameters(), Arrays.copyOfRange(arguments, call.addressed() ? 1 : 0, arguments.length), out, 0);
        session.send(out.endFrame(start).toBytes());
        return answer;
    }

    @Override
    public void welcomed(long player) {
        world = new ClientWorld(simulation, account, player, contract, NO_HSTRINGS, this::onValue);
    }

    @Override
    public void frame(int kind, WireReader body) {
        switch (kind) {
            case FrameKind.CALL, FrameKind.REQUEST -> called(body);
            case FrameKind.REPLY -> {
                Request request = take(body.int32());
                Type type = request.call().result();
                Object result = type == null ? null : decoder.value(type, body, 0);
                simulation.trace(() -> "  " + world + ": " + request.call().name() + " gave " + result);
                request.answer().complete(result);
            }
            case FrameKind.FAIL -> failed(callOf(body.int32()), body.int32(), Code.of(body.uint8()), body.string());
            default -> world().apply(kind, body);
        }
    }

    private Call callOf(int id) {
        return contract.calls().stream()
                .filter(call -> call.id() == id)
                .findFirst()
                .orElseThrow();
    }

    private void called(WireReader body) {
        Call call = callOf(body.int32());
        int ticket = call.request() ? body.int32() : 0;
        ClientWorld.Seen object = call.addressed() ? world().require(body.int64(), call.name()) : null;
        @Nullable Object[] arguments = decoder.arguments(call.parameters(), body, 0, 0);
        simulation.trace(() -> "  " + world + ": " + call.name() + ClientWorld.brief(Arrays.toString(arguments)));
        Object result = onCall(call.name(), object, arguments);
        if (call.request()) {
            WireWriter out = new WireWriter();
            int start = out.beginFrame(FrameKind.REPLY);
            encoder.value(call.result(), result, out.int32(ticket), 0);
            session.send(out.endFrame(start).toBytes());
        }
    }

    private void failed(Call call, int ticket, Code code, String reason) {
        simulation.trace(() -> "  " + world + ": " + call.name() + " failed with " + code + ": " + reason);
        onFailure(call.name(), code);
        if (ticket != 0) {
            take(ticket).answer().completeExceptionally(new Failure(code, reason));
        }
    }

    private Request take(int ticket) {
        simulation.check(requests.containsKey(ticket), () -> world + " got an answer that it wasn't waiting for");
        return requests.remove(ticket);
    }

    @Override
    public final void ended(Code code, String reason) {
        simulation.trace(() -> account + " ends with " + code + ": " + reason);
        simulation.check(FAIR_ENDS.contains(code), () -> account + " was closed with " + code + ": " + reason);
        onEnd(code, reason);
        session = null;
        world = null;
        requests.values().forEach(request -> request.answer().cancel(false));
        requests.clear();
        simulation.within(1000, this::logIn);
    }
}
