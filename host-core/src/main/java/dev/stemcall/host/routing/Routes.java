package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import io.netty.util.collection.IntObjectHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The calls of the scripts that are live, by id, and whether clients' calls may start. */
public final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);

    private final ScriptThread thread;
    private final List<Runnable> waiting = new ArrayList<>();
    private IntObjectHashMap<Route> byId = new IntObjectHashMap<>();
    private final Map<String, AtomicLong> callsByName = new ConcurrentHashMap<>();
    private boolean held;

    public Routes(ScriptThread thread) {
        this.thread = thread;
    }

    public void replace(Contract contract, Bindings bindings) {
        byId = new IntObjectHashMap<>();
        for (Call call : contract.calls()) {
            Binding handler = switch (call.target()) {
                case SERVER -> bindings.find(Section.SERVER, call.name());
                case NODE, ALL -> bindings.find(Section.NODE, call.name());
                case CLIENT -> null;
            };
            Binding guard = call.relayable() ? bindings.find(Section.RELAY, call.name()) : null;
            AtomicLong calls = call.target() == Target.SERVER || call.relayable()
                    ? callsByName.computeIfAbsent(call.name(), _ -> new AtomicLong())
                    : new AtomicLong();
            byId.put(call.id(), new Route(call, handler, guard, calls));
        }
    }

    /** How often clients have sent each declared call. A live view for any thread, from which no name is ever removed. */
    public Map<String, Number> callsByName() {
        return Collections.unmodifiableMap(callsByName);
    }

    /** Keeps clients' calls, arrivals and declared timers from meeting scripts that have stopped or not yet started. */
    public void hold() {
        held = true;
    }

    public void release() {
        held = false;
        waiting.forEach(thread::defer);
        waiting.clear();
    }

    public boolean isHeld() {
        return held;
    }

    /** Runs a task now, or after the hold. */
    public void whenOpen(Runnable task) {
        if (held) {
            waiting.add(() -> whenOpen(task));
        } else {
            task.run();
        }
    }

    /** The one-way call that a durable call of this name stands for. Throws UnknownCall if there is none. */
    public Call callOnPlayer(String name) {
        return byId.values().stream()
                .map(Route::call)
                .filter(call -> call.target() == Target.NODE
                        && call.name().equals(name)
                        && Kind.PLAYER.equals(call.options().on()))
                .findFirst()
                .orElseThrow(() ->
                        new Failure(Code.UNKNOWN_CALL, "the scripts declare no Node call " + name + " On Player"));
    }

    public Binding handlerOf(Call call) {
        return Objects.requireNonNull(byId.get(call.id()).handler());
    }

    @Nullable
    Route find(int callId) {
        return byId.get(callId);
    }

    /** For a call that another node sent. A one-way call has nobody to tell that it is unknown, so that is logged too. */
    Route forNode(int callId, long fromNode, Predicate<Call> takes) {
        Route route = byId.get(callId);
        if (route == null || !takes.test(route.call())) {
            String subject =
                    "Node %d sent the call %08x, which this node's scripts don't declare".formatted(fromNode, callId);
            thread.errors().log().log(LOG, Level.WARN, subject, () -> subject);
            throw new Failure(Code.UNKNOWN_CALL, "the scripts of the receiving node don't declare this call");
        }
        return route;
    }

    Route forClient(int frameKind, int callId) {
        Route route = byId.get(callId);
        if (route == null || !route.takes(frameKind)) {
            throw new Failure(
                    Code.UNKNOWN_CALL,
                    "no call with this id can be sent by a client in this kind of frame; the client's contract may be out of date");
        }
        return route;
    }
}
