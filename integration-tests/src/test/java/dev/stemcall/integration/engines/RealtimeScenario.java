package dev.stemcall.integration.engines;

import static dev.stemcall.integration.kit.Project.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.wire.FrameKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** realtime.json as commands for a client's replay program, and the checks of what it measures. */
final class RealtimeScenario {
    private static final int FRAME_MILLIS = 16;
    private static final int END_MILLIS = 4400;
    private static final int CONTROL_MILLIS = 400;
    private static final int INPUT_MILLIS = 40;
    private static final int INPUTS = 60;

    final List<String> commands = new ArrayList<>(List.of("connect"));

    private final JsonNode file = Vectors.JSON.readTree(ROOT.resolve("clients/scenario/realtime.json"));
    private final long epoch = file.get("epoch").asLong();
    private final List<Integer> sequences = new ArrayList<>();
    private int seenMillis;

    RealtimeScenario() {
        for (int now = 0; now <= END_MILLIS; now += FRAME_MILLIS) {
            commands.add("clock " + now);
            for (JsonNode frame : file.get("frames").path(Integer.toString(now))) {
                commands.add(
                        frame.asString().equals("pong")
                                ? "pong"
                                : "frame " + frame.asString().replace(" ", ""));
            }
            if (now == CONTROL_MILLIS) {
                commands.add("steer");
            }
            commands.add("measure");
        }
    }

    void check(List<String> reports) {
        assertThat(reports).hasSize(END_MILLIS / FRAME_MILLIS + 1);
        Map<String, Double> before = Map.of("own", 0.0, "other", 0.0);
        for (int frame = 0; frame < reports.size(); frame++) {
            int now = frame * FRAME_MILLIS;
            Map<String, Double> values = measure(now, Vectors.JSON.readTree(reports.get(frame)));
            values.put("otherStep", values.get("other") - before.get("other"));
            for (JsonNode rule : file.get("expect")) {
                String name = rule.get("value").asString();
                if (now >= rule.get("from").asInt() && now <= rule.get("to").asInt() && values.containsKey(name)) {
                    assertThat(holds(rule, values.get(name), before.get(name)))
                            .as("at %d ms, %s in %s", now, rule, values)
                            .isTrue();
                }
            }
            before = values;
        }
        assertThat(sequences).isEqualTo(IntStream.rangeClosed(1, INPUTS).boxed().toList());
    }

    private static boolean holds(JsonNode rule, double value, Double before) {
        if (rule.has("oneOf")) {
            return rule.get("oneOf").valueStream().anyMatch(allowed -> allowed.asDouble() == value);
        }
        JsonNode bounds = rule.get("within");
        return bounds == null
                ? value > before
                : value >= bounds.get(0).asDouble() && value <= bounds.get(1).asDouble();
    }

    private Map<String, Double> measure(int now, JsonNode report) {
        Map<String, Double> values = new HashMap<>();
        for (String name : List.of("own", "other", "ping")) {
            values.put(name, report.get(name).asDouble());
        }
        int due = Math.clamp(Math.floorDiv(now - CONTROL_MILLIS, INPUT_MILLIS) + 1, 0, INPUTS);
        values.put("predictionError", report.get("predicted").asDouble() - 0.123 * due);
        values.put("clockError", report.get("serverTime").asDouble() - (double) (epoch + now));
        for (JsonNode hex : report.get("sent")) {
            ByteBuffer frame =
                    ByteBuffer.wrap(Vectors.HEX.parseHex(hex.asString())).order(ByteOrder.LITTLE_ENDIAN);
            if (frame.get(0) == FrameKind.SEEN) {
                seenMillis = frame.getInt(1) - (int) epoch;
            } else if (frame.get(0) == FrameKind.INPUT) {
                sequences.add(frame.getInt(5));
                values.put("seenError", values.get("other") - (seenMillis - 800) * 0.005);
            }
        }
        return values;
    }
}
