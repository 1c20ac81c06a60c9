package dev.stemcall.integration.engines;

import static dev.stemcall.integration.kit.Project.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The cases of world-frames.json as commands for a client's replay program, and the checks of what it reports. */
final class WorldFrames {
    private record Step(String name, JsonNode expected) {}

    private static final JsonNode FILE = Vectors.JSON.readTree(ROOT.resolve("clients/scenario/world-frames.json"));
    private static final List<String> SETUP = Stream.of(
                    Stream.of("connect"), hexOf(FILE.get("setup")).map(hex -> "frame " + hex), Stream.of("forget"))
            .flatMap(part -> part)
            .toList();

    final List<String> commands = new ArrayList<>();

    private final List<Step> steps = new ArrayList<>();

    WorldFrames() {
        for (JsonNode each : FILE.get("cases")) {
            commands.addAll(SETUP);
            for (JsonNode step : each.get("steps")) {
                hexOf(step.get("frames")).forEach(hex -> commands.add("frame " + hex));
                commands.add("report");
                steps.add(new Step(each.get("name").asString() + ": " + step.get("frames"), step));
            }
        }
    }

    /** Commands that report the world after the setup, and then after each of many frames with one byte changed. */
    static List<String> damaged(Random random) {
        List<String> frames =
                FILE.findValues("frames").stream().flatMap(WorldFrames::hexOf).toList();
        List<String> commands = new ArrayList<>(SETUP);
        commands.add("report");
        for (int i = 0; i < 300; i++) {
            byte[] frame = Vectors.HEX.parseHex(frames.get(random.nextInt(frames.size())));
            if (frame.length > 1) {
                frame[random.nextInt(1, frame.length)] = (byte) random.nextInt(i % 2 == 0 ? 256 : 8);
            }
            commands.addAll(SETUP);
            commands.addAll(List.of("frame " + Vectors.HEX.formatHex(frame), "report"));
        }
        return commands;
    }

    private static Stream<String> hexOf(JsonNode frames) {
        return frames.valueStream().map(frame -> frame.asString().replace(" ", ""));
    }

    /** Godot spells names in another case, and has numbers for an enum's members. */
    private static JsonNode normalized(JsonNode node) {
        String text = node.toString().replace("\"Calm\"", "0").replace("\"Angry\"", "1");
        return Vectors.JSON.readTree(text.toLowerCase(Locale.ROOT));
    }

    void check(List<String> reports) {
        assertThat(reports).hasSameSizeAs(steps);
        for (int i = 0; i < steps.size(); i++) {
            JsonNode report = normalized(Vectors.JSON.readTree(reports.get(i)));
            JsonNode expected = normalized(steps.get(i).expected());
            String name = steps.get(i).name() + " gave " + report;
            assertThat(report.get("events")).as(name).hasSameSizeAs(expected.get("events"));
            for (int event = 0; event < report.get("events").size(); event++) {
                String pattern = Pattern.quote(expected.get("events").get(event).asString())
                        .replaceFirst("(failed \\w+ )(.*)", "$1\\\\E.*\\\\Q$2.*");
                assertThat(report.get("events").get(event).asString()).as(name).matches(pattern);
            }
            for (Map.Entry<String, JsonNode> object : expected.get("world").properties()) {
                JsonNode actual = report.get("world").path(object.getKey());
                assertThat(actual.isMissingNode())
                        .as(name)
                        .isEqualTo(object.getValue().isNull());
                object.getValue()
                        .forEachEntry((property, value) -> assertThat(
                                        value.equals(EngineClientSuite::compare, actual.path(property)))
                                .as("%s of %s", property, name)
                                .isTrue());
            }
        }
    }
}
