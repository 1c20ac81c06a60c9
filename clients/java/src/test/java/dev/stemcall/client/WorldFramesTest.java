package dev.stemcall.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.RecordValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plays the frames that all clients share. */
class WorldFramesTest {
    private static final Path SCENARIO = Path.of(System.getProperty("stemcall.root"), "clients/scenario");
    private static final JsonNode VECTORS = JsonMapper.shared().readTree(SCENARIO.resolve("world-frames.json"));

    @TestFactory
    Stream<DynamicTest> cases() {
        return VECTORS.get("cases")
                .valueStream()
                .map(each -> DynamicTest.dynamicTest(each.get("name").asString(), () -> play(each.get("steps"))));
    }

    private static void play(JsonNode steps) throws Exception {
        Events events = new Events();
        try (MockHost host = new MockHost(Files.readString(SCENARIO.resolve("scripts/Frames.js")) + Events.MARK_TAG)) {
            Client client = host.connect(host.builder().listener(events).on("Mark", call -> events.mark()));
            events.after(host, VECTORS.get("setup"));
            for (JsonNode step : steps) {
                assertThat(events.after(host, step.get("frames")))
                        .isEqualTo(step.get("events")
                                .valueStream()
                                .map(JsonNode::asString)
                                .toList());
                step.get("world").forEachEntry((id, values) -> check(client.find(Long.parseLong(id)), values));
            }
        }
    }

    private static void check(WorldObject object, JsonNode expected) {
        assertThat(object == null).as("unseen").isEqualTo(expected.isNull());
        expected.forEachEntry((name, value) -> {
            Object actual = switch (name) {
                case "area" -> object.area().id();
                case "owner" -> object.ownerId();
                default -> object.get(name);
            };
            assertThat(plain(actual))
                    .as(name)
                    .isEqualTo(plain(JsonMapper.shared().treeToValue(value, Object.class)));
        });
    }

    /** A value as lists, doubles and strings. */
    private static Object plain(Object value) {
        if (value instanceof Number || value instanceof RecordValue) {
            return value instanceof RecordValue record
                    ? plain(Arrays.asList(record.values()))
                    : ((Number) value).doubleValue();
        } else if (value instanceof byte[] bytes) {
            return IntStream.range(0, bytes.length)
                    .mapToObj(i -> plain(bytes[i] & 0xff))
                    .toList();
        } else if (value instanceof Map<?, ?> map) {
            return plain(map.entrySet().stream()
                    .map(it -> List.of(it.getKey(), it.getValue()))
                    .toList());
        }
        return value instanceof List<?> list
                ? list.stream().map(WorldFramesTest::plain).toList()
                : value;
    }

    private static final class Events implements ClientListener {
        static final String MARK_TAG = "///@ RemoteCall Client Mark()\n";

        private final BlockingQueue<String> queue = new LinkedBlockingQueue<>();

        void mark() {
            queue.add("");
        }

        /** Sends frames, and returns the events that they cause. */
        List<String> after(MockHost host, JsonNode frames) throws Exception {
            for (JsonNode frame : frames) {
                host.send(frame.asString());
            }
            host.send(FrameKind.CALL, out -> out.int32(host.id("Mark")));
            return Stream.generate(this::next)
                    .takeWhile(event -> !event.isEmpty())
                    .toList();
        }

        private String next() {
            try {
                return Objects.requireNonNull(queue.poll(20, TimeUnit.SECONDS), "the client went silent");
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }

        @Override
        public void appear(WorldObject object) {
            queue.add("appear " + object.id());
        }

        @Override
        public void vanish(WorldObject object) {
            queue.add("vanish " + object.id());
        }

        @Override
        public void change(WorldObject object, String property) {
            queue.add("change " + object.id() + " " + property);
        }

        @Override
        public void place(WorldObject entity) {
            queue.add("place " + entity.id());
        }

        @Override
        public void failed(String subject, Failure failure) {
            queue.add("failed " + failure.code() + failure.reason().replaceAll(".*( Probe\\.\\w+).*", "$1"));
        }

        @Override
        public void closed(Code code, String reason) {
            queue.add("closed " + code);
            mark();
        }
    }
}
