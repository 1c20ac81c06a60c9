package dev.stemcall.integration.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.stemcall.client.Client;
import dev.stemcall.client.InputControl;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.PausableClock;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.wire.RecordValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The example of the real-time guide, played at 60 frames a second over a slow network. */
class LaggedPlayTest {
    private static final int FRAME_MILLIS = 16;
    private static final double STEP = 0.2;

    @AutoClose
    private final Project project = new Project();

    private static double x(Object vector) {
        return (Float) ((RecordValue) vector).get("x");
    }

    private static WorldObject avatar(Client viewer, Client owner) {
        return viewer.objects(Family.ENTITY).stream()
                .filter(entity -> entity.ownerId() == owner.player().id())
                .findFirst()
                .orElseThrow();
    }

    @Test
    void movementIsPredictedAndSmoothAndAShotHitsWhatWasDrawn() throws IOException {
        PausableClock clock = new PausableClock();
        TestHost host = project.writeExamples("guide/real-time.md")
                .script(
                        "Naive",
                        Language.JAVASCRIPT,
                        "RemoteRequest Server ShootNaively(Vector2 aim) -> bool On Avatar",
                        "server: { ShootNaively: (player, avatar, aim) => avatar.area.near(aim, 0.5).length > 0 },",
                        "")
                .set("limits.calls_per_second=0")
                .start(builder -> builder.manualClock().clock(clock));
        try (LaggedNetwork network = new LaggedNetwork(host, clock)) {
            Client ann = network.connect();
            network.run(400);
            Client bob = network.connect();
            network.run(400);
            WorldObject own = avatar(ann, ann);
            WorldObject other = avatar(bob, ann);
            int[] inputs = {0};
            InputControl control = own.control(
                    "Steer",
                    () -> {
                        inputs[0]++;
                        return List.of(Map.of("x", 1, "y", 0));
                    },
                    (state, _) -> state.put("Position", Map.of("x", x(state.get("Position")) + STEP, "y", 0)));

            List<Double> drawn = new ArrayList<>(List.of(x(other.smooth("Position"))));
            for (int frame = 0; frame < 200; frame++) {
                control.update();
                assertThat(inputs[0])
                        .as("inputs by frame %d", frame)
                        .isCloseTo(frame * FRAME_MILLIS * 30 / 1000 + 1, within(1))
                        .isPositive();
                assertThat(x(own.predicted("Position"))).isCloseTo(inputs[0] * STEP, within(0.001));
                drawn.add(x(other.smooth("Position")));
                network.run(FRAME_MILLIS);
            }
            assertThat(x(own.get("Position"))).as("what the host has confirmed").isGreaterThan((inputs[0] - 10) * STEP);
            assertThat(drawn).isSorted();
            assertThat(drawn.stream().dropWhile(x -> x == 0).toList())
                    .doesNotHaveDuplicates()
                    .hasSizeGreaterThan(170);

            Object aim = other.smooth("Position");
            CompletableFuture<Object> naive = avatar(bob, bob).requestAsync("ShootNaively", aim);
            CompletableFuture<Object> compensated = avatar(bob, bob).requestAsync("Shoot", aim);
            network.run(200);
            assertThat(naive).isCompletedWithValue(false);
            assertThat(compensated).isCompletedWithValue(true);
            assertThat(bob.smoothedPing().toMillis()).isBetween(120L, 190L);
        }
    }
}
