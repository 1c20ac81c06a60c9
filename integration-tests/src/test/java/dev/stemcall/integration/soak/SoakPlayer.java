package dev.stemcall.integration.soak;

import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import dev.stemcall.client.ClientListener;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One player that sends numbered steps to both languages, and hears each one back. It runs on one thread. */
final class SoakPlayer implements ClientListener {
    private static final Map<String, List<Float>> LOAD = Map.of("at", List.of(1f, 2f, 3f), "to", List.of());
    private static final long STEP_NANOS = 100_000_000;

    private final Tally tally;
    private final AtomicInteger lastHeard = new AtomicInteger();

    SoakPlayer(Tally tally) {
        this.tally = tally;
    }

    void play(ClientBuilder builder, int steps, BooleanSupplier goOn) {
        builder.listener(this)
                .backoff(Duration.ofMillis(20), Duration.ofMillis(200))
                .connectTimeout(Wait.PATIENCE)
                .requestTimeout(Wait.PATIENCE)
                .on("Stepped", call -> heard((Integer) call.arguments().getFirst()))
                .on("Heard", _ -> {})
                .onRequest("Confirm", call -> call.arguments().getFirst());
        Client client;
        try {
            client = builder.connect();
        } catch (Failure failure) {
            // Unavailable is a link that was cut before Welcome.
            if (failure.code() != Code.UNAVAILABLE) {
                failed("connect", failure);
            }
            return;
        }
        try (client) {
            int sent = 0;
            while (sent < steps && goOn.getAsBoolean()) {
                client.call(++sent % 2 == 0 ? "StepInJavaScript" : "StepInGroovy", sent, LOAD);
                tally.calls.increment();
                LockSupport.parkNanos(STEP_NANOS);
            }
            tally.expect("The host's count", sent, (Integer) Wait.of(client.requestAsync("Steps")));
            tally.expect("The last step heard", sent, lastHeard.get());
            tally.visits.increment();
        } catch (RuntimeException | AssertionError error) {
            error(error);
        }
    }

    private void heard(int step) {
        tally.expect("The step that was due", step, lastHeard.getAndSet(step) + 1);
    }

    @Override
    public void link(boolean up) {
        tally.resumes.add(up ? 1 : 0);
    }

    @Override
    public void failed(String call, Failure failure) {
        tally.faults.add(call + ": " + failure);
    }

    @Override
    public void error(Throwable error) {
        tally.faults.add(error.toString());
    }
}
