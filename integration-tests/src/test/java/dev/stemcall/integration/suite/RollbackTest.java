package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.host.TestDoubles;
import dev.stemcall.host.api.MockResponse;
import dev.stemcall.host.api.MockedFetch;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Plays each random game twice, once with failing steps of random operations between its steps. Nothing may tell the two apart.
 * The system properties stemcall.seed and stemcall.rounds vary it.
 */
class RollbackTest extends OnBothBackends {
    private static final List<String> OPERATIONS =
            List.of(("gold push shift element assign learn forget walk score spawn secret "
                            + "place destroy move owner hide add remove destroyArea erase near toPlayer toNearby toArea toEntity toAll ask toNode "
                            + "toAccount timer put delete update fetch addBoth watch submit unrank")
                    .split(" "));

    /** Picked more often, so that the world fills up. */
    private static final List<String> BUILDING = List.of("spawn", "add");

    private static final Map<String, Code> ENDINGS =
            Map.of("refuse", Code.REFUSED, "throw", Code.SCRIPT_ERROR, "loop", Code.TIMEOUT);
    private static final int ROUNDS = Integer.getInteger("stemcall.rounds", 30);

    private final long seed = Long.getLong("stemcall.seed", 1);
    private TestDoubles doubles;

    @Override
    protected TestHost start(Project project) {
        doubles = new TestDoubles();
        doubles.fetches().add("https://game.example/", new MockResponse(null, Map.of(), null, null));
        return project.pair("Rollback", language)
                .script(
                        "Login",
                        language,
                        "",
                        "on: { login: (token) => ({ account: token }) }",
                        "@On def login(String token) { [account: token] }")
                .set("timeouts.script_ms=400")
                .start(builder -> builder.manualClock().testDoubles(doubles));
    }

    @Test
    void aFailedStepLeavesNoTrace() {
        List<String> without = play("plain/", false);
        List<String> with = play("failing/", true);

        for (int i = 0; i < without.size(); i++) {
            assertThat(with.get(i)).as("seed %d, round %d", seed, i).isEqualTo(without.get(i));
        }
        assertThat(host().admin("Undone").replace("\"", "").split(" ")).containsAll(OPERATIONS);
        assertThat(log.text()).doesNotContain("Internal error");
    }

    /** Gives what could be seen after each round. */
    private List<String> play(String world, boolean withFailures) {
        Random kept = new Random(seed);
        Random failed = new Random(~seed);
        List<TestPlayer> players =
                IntStream.range(0, 3).mapToObj(i -> host().connect(world + i)).toList();
        List<String> seen = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            host().admin("Run", world, plan(kept, 6), "");
            host().server().advanceClock(40);
            seen.add(observe(world, players));
            if (withFailures) {
                String plan = plan(failed, 25);
                String ending = round == ROUNDS / 2 ? "loop" : failed.nextBoolean() ? "refuse" : "throw";
                assertFails(ENDINGS.get(ending), () -> host().admin("Run", world, plan, ending));
                host().server().awaitRest();
                players.forEach(player -> assertThat(player.events())
                        .as("seed %d: %s", seed, plan)
                        .isEmpty());
            }
        }
        host().server().advanceClock(100);
        seen.add(observe(world, players));

        // What was saved shows once everything has been unloaded and loaded again.
        host().dismissClients();
        host().admin("Clear");
        host().server().awaitRest();
        List<TestPlayer> returned =
                IntStream.range(0, 3).mapToObj(i -> host().connect(world + i)).toList();
        host().admin("Run", world, "add 0 0 0,add 1 0 0,add 2 0 0,add 3 0 0", "");
        host().server().awaitRest();
        seen.add(observe(world, returned));
        host().dismissClients();
        host().admin("Clear");
        host().server().awaitRest();
        return seen;
    }

    private static String plan(Random random, int length) {
        return Stream.generate(() -> {
                    List<String> choices = random.nextInt(4) == 0 ? BUILDING : OPERATIONS;
                    return "%s %d %d %d"
                            .formatted(
                                    choices.get(random.nextInt(choices.size())),
                                    random.nextInt(60),
                                    random.nextInt(60),
                                    random.nextInt(10_000));
                })
                .limit(length)
                .collect(Collectors.joining(","));
    }

    /** Calls are sorted, because those that follow a load or a commit have no fixed place among the others. */
    private String observe(String world, List<TestPlayer> players) {
        StringJoiner seen = new StringJoiner("\n").add(host().admin("Describe"));
        seen.add(doubles.fetches().fetches().stream()
                .map(MockedFetch::url)
                .filter(url -> url.contains(world))
                .sorted()
                .toList()
                .toString());
        for (TestPlayer player : players) {
            seen.add(player.calls().stream().sorted().toList().toString());
            Stream.of(Family.values())
                    .flatMap(family -> player.client().objects(family).stream())
                    .map(RollbackTest::describe)
                    .sorted()
                    .forEach(seen::add);
        }
        return seen.toString().replace(world, "");
    }

    private static String describe(WorldObject object) {
        List<Object> parts = new ArrayList<>(
                List.of(object.kind(), object.name(), object.players().size(), object.ownerId() != 0));
        parts.add(object.area() == null ? "" : object.area().name());
        object.client()
                .contract()
                .kind(object.kind())
                .orElseThrow()
                .properties()
                .forEach(property -> parts.add(object.get(property.name())));
        return parts.toString();
    }
}
