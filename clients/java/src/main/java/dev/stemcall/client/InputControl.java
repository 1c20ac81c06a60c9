package dev.stemcall.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running {@link WorldObject#control}. It also stops when its object vanishes, or the login ends. */
public interface InputControl {
    @FunctionalInterface
    interface Sampler {
        /** The arguments of the next input, or null to send none. */
        @Nullable
        List<?> sample();
    }

    @FunctionalInterface
    interface Simulation {
        /** Changes a copy of the properties as the host's handler will. It may run many times for one input. */
        void simulate(Map<String, @Nullable Object> state, List<@Nullable Object> arguments);
    }

    /**
     * Samples the inputs that are due, on the calling thread. A timer does this among the callbacks anyway; call it at
     * the start of a frame so that no input waits for the next one.
     */
    void update();

    void stop();
}
