package dev.stemcall.client.internal.realtime;

import dev.stemcall.client.InputControl;
import dev.stemcall.contract.model.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Samples one Input call at its rate. Guarded by its {@link Motion}. */
final class Controller {
    /** Ticks that are later than this are skipped, because the host would not run such a burst. */
    private static final double MAX_CATCH_UP_MILLIS = 100;

    private static final double MAX_UNCONFIRMED_MILLIS = 2000;

    private final InputPort port;
    private final Call call;
    private final long target;
    private final InputControl.Sampler sampler;
    private final InputControl.Simulation simulation;
    private double dueAt;
    private boolean stopped;

    Controller(
            InputPort port, Call call, long target, InputControl.Sampler sampler, InputControl.Simulation simulation) {
        this.port = port;
        this.call = call;
        this.target = target;
        this.sampler = sampler;
        this.simulation = simulation;
        this.dueAt = port.nowMillis();
    }

    double periodMillis() {
        return 1000.0 / call.options().inputRate();
    }

    double dueAt() {
        return dueAt;
    }

    boolean stopped() {
        return stopped;
    }

    void stop() {
        stopped = true;
    }

    /** Runs the ticks that are due. */
    void run(Prediction prediction) {
        double now = port.nowMillis();
        if (now - dueAt > MAX_CATCH_UP_MILLIS + periodMillis()) {
            dueAt = now;
        }
        while (dueAt <= now && !stopped) {
            double tickAt = dueAt;
            dueAt += periodMillis();
            boolean room = prediction.unconfirmed() * periodMillis() < MAX_UNCONFIRMED_MILLIS;
            prediction.tick(room && port.online() ? sample() : null, this, tickAt);
        }
    }

    private Prediction.@Nullable Input sample() {
        List<?> arguments = sampler.sample();
        InputPort.Sent sent = arguments == null ? null : port.send(call, target, arguments);
        return sent == null
                ? null
                : new Prediction.Input(sent.sequence(), state -> simulation.simulate(state, sent.arguments()));
    }
}
