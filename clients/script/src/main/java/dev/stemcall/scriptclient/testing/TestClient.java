package dev.stemcall.scriptclient.testing;

import dev.stemcall.client.ClientListener;
import dev.stemcall.client.IncomingCall;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.host.api.DeclaredValue;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.scriptclient.ClientWorld;
import dev.stemcall.scriptclient.TrafficListener;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One of a test's clients, which keeps what it receives for the test to look at. Belongs to the script thread. */
final class TestClient implements ClientListener {
    final ClientWorld world;
    final AsyncQueue<Failure> failures = new AsyncQueue<>();
    final Map<String, @Nullable Object> answers = new HashMap<>();

    private final Map<String, AsyncQueue<List<Object>>> calls = new TreeMap<>();
    private final Contract contract;
    private final Runnable traffic;
    private @Nullable Failure end;

    /** Takes {@code traffic}, which runs for each request that it answers. */
    TestClient(ScriptThread thread, Contract contract, ServerErrors errors, Runnable traffic) {
        this.contract = contract;
        this.traffic = traffic;
        this.world = new ClientWorld(thread, new TrafficListener() {
            @Override
            public void requestFailed(String request, Failure failure) {
                errors.seen(failure);
            }

            @Override
            public void failed(String call, Failure failure) {
                TestClient.this.failed(call, failure);
            }
        });
    }

    AsyncQueue<List<Object>> calls(String name) {
        if (contract.calls().stream()
                .noneMatch(call -> call.target().reachesClients() && call.name().equals(name))) {
            throw new IllegalArgumentException("no Client or All call is named " + name);
        }
        return calls.computeIfAbsent(name, _ -> new AsyncQueue<>());
    }

    @Nullable
    Object handle(IncomingCall incoming) {
        String name = incoming.name();
        calls(name).put(valuesOf(incoming));
        if (incoming.call().request()) {
            traffic.run();
            if (incoming.call().result() != null && !answers.containsKey(name)) {
                throw new Failure(Code.UNKNOWN_CALL, "the test has set no answer for " + name + "; use game.answer");
            }
        }
        return answers.get(name);
    }

    /** What a handler would be given. */
    private List<Object> valuesOf(IncomingCall incoming) {
        @Nullable Object[] arguments = world.argumentsOf(incoming);
        List<Object> values = new ArrayList<>();
        for (Parameter parameter :
                Signature.of(Section.CLIENT, incoming.call(), contract).parameters()) {
            Object value = arguments[values.size()];
            values.add(
                    parameter instanceof Parameter.Value declared
                            ? new DeclaredValue(declared.type(), value)
                            : Objects.requireNonNull(value));
        }
        return values;
    }

    /** What came instead, for the message of a wait that was in vain. */
    String summary() {
        List<String> names = calls.entrySet().stream()
                .filter(each -> !each.getValue().untaken().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        List<String> refusals =
                failures.untaken().stream().map(Failure::getMessage).toList();
        return (names.isEmpty() ? "" : "; it has received " + names)
                + (refusals.isEmpty() ? "" : "; its calls failed with " + refusals)
                + (end == null ? "" : "; it was closed with " + end.getMessage());
    }

    @Override
    public void ready(WorldObject player) {
        world.arrive(player);
    }

    @Override
    public void vanish(WorldObject object) {
        world.forget(object);
    }

    @Override
    public void failed(String call, Failure failure) {
        failures.put(failure);
    }

    @Override
    public void error(Throwable error) {
        LoggerFactory.getLogger("script").error("{}", error.getMessage());
    }

    @Override
    public void closed(Code code, String reason) {
        end = new Failure(code, reason);
    }
}
