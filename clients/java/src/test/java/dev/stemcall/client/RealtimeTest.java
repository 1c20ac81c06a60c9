package dev.stemcall.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.WireReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plays the real-time scenario that all clients share, as a game loop on a fake clock. */
@Timeout(120)
class RealtimeTest {
    private static final Path SCENARIO = Path.of(System.getProperty("stemcall.root"), "clients/scenario");

    private final JsonNode scenario = JsonMapper.shared().readTree(SCENARIO.resolve("realtime.json"));
    private final long epoch = scenario.get("epoch").asLong();
    private final AtomicLong nanos = new AtomicLong();
    private final BlockingQueue<Runnable> loop = new LinkedBlockingQueue<>();
    private final List<Integer> sequences = new ArrayList<>();

    @AutoClose
    private final MockHost host =
            new MockHost("///@ Area Room Visible\n" + Files.readString(SCENARIO.resolve("scripts/Runners.js")));

    private final Client client =
            host.connect(host.builder().executor(loop::add).clock(nanos::get));
    private int sampled;
    private int seen;

    RealtimeTest() throws IOException {}

    @Test
    void theSharedScenario() throws Exception {
        Map<String, Double> last = Map.of("other", 0.0);
        InputControl control = null;
        for (int now = 0; now <= 4400; now += 16) {
            nanos.set(now * 1_000_000L);
            deliver(now);
            if (now == 400) {
                control = client.find(9).control("Steer", this::sample, RealtimeTest::simulate);
            }
            if (control != null) {
                control.update();
            }
            Map<String, Double> values = measure(now, last);
            for (JsonNode rule : scenario.get("expect")) {
                if (now >= rule.get("from").asInt() && now <= rule.get("to").asInt()) {
                    check(rule, now, values, last);
                }
            }
            last = values;
        }
        assertThat(sequences).isEqualTo(IntStream.rangeClosed(1, 60).boxed().toList());
    }

    private List<?> sample() {
        return sampled++ < 60 ? List.of(Map.of("x", 1, "y", 0)) : null;
    }

    private static void simulate(Map<String, Object> state, List<Object> arguments) {
        state.put("Position", Map.of("x", x(state.get("Position")) + 0.123 * x(arguments.get(0)), "y", 0));
    }

    private static double x(Object vector) {
        return (Float) ((RecordValue) vector).get("x");
    }

    /** The client pings by a real timer, so a Pong is due only for the Ping at the start. */
    private void deliver(int now) throws Exception {
        exchange();
        for (JsonNode frame : scenario.get("frames").path(String.valueOf(now))) {
            if (!frame.asString().equals("pong")) {
                host.send(frame.asString());
            } else if (now < 2000) {
                host.send(FrameKind.PONG, out -> out.int64(host.clockPing));
            }
        }
        exchange();
    }

    /** Returns once the client has applied all that was sent, and the host has read the client's frames. */
    private void exchange() throws Exception {
        CompletableFuture<Duration> pong = client.pingAsync();
        for (boolean pinged = false; !pinged; ) {
            WireReader frame = host.next();
            int kind = frame.uint8();
            if (kind == FrameKind.SEEN) {
                seen = frame.int32() - (int) epoch;
            } else if (kind == FrameKind.INPUT) {
                frame.skip(Integer.BYTES);
                sequences.add(frame.int32());
            } else if (kind == FrameKind.PING) {
                long echo = frame.int64();
                host.send(FrameKind.PONG, out -> out.int64(echo));
                pinged = true;
            }
        }
        while (!pong.isDone()) {
            loop.take().run();
        }
    }

    private Map<String, Double> measure(int now, Map<String, Double> last) throws Exception {
        Map<String, Double> values = new HashMap<>();
        double other = x(client.find(10).smooth("Position"));
        int due = Math.min(60, Math.max(0, Math.floorDiv(now - 360, 40)));
        values.put("own", x(client.find(9).smooth("Position")));
        values.put("other", other);
        values.put("otherStep", other - last.get("other"));
        values.put("predictionError", x(client.find(9).predicted("Position")) - 0.123 * due);
        values.put("ping", client.smoothedPing().toNanos() / 1e6);
        values.put("clockError", (double) (client.serverTime().toEpochMilli() - epoch - now));
        int inputs = sequences.size();
        exchange();
        if (sequences.size() > inputs) {
            values.put("seenError", other - (seen - 800) * 0.005);
        }
        return values;
    }

    private static void check(JsonNode rule, int now, Map<String, Double> values, Map<String, Double> last) {
        String name = rule.get("value").asString();
        if (name.equals("seenError") && !values.containsKey(name)) {
            return;
        }
        var value = assertThat(values.get(name)).as("%s, at %d", rule.get("note"), now);
        if (rule.has("rises")) {
            value.isGreaterThan(last.get(name));
        } else if (rule.has("within")) {
            value.isBetween(
                    rule.get("within").get(0).asDouble(),
                    rule.get("within").get(1).asDouble());
        } else {
            value.isIn(rule.get("oneOf").valueStream().map(JsonNode::asDouble).toList());
        }
    }
}
