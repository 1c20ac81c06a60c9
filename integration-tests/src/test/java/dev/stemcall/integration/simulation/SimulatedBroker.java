package dev.stemcall.integration.simulation;

import dev.stemcall.host.bus.Bus;
import dev.stemcall.host.bus.MemoryBus;
import java.util.List;
import java.util.function.Consumer;

/** A bus that delays and reorders every message, and on request loses and repeats some. */
final class SimulatedBroker {
    private final Simulation simulation;
    private final Bus subscribers = new MemoryBus();
    int lossPercent;

    SimulatedBroker(Simulation simulation) {
        this.simulation = simulation;
    }

    /** One host's connection to it. */
    final class Connection implements Bus {
        private long downUntilNanos;
        private boolean crashed;

        /** Nothing passes in either direction. */
        void cut(long millis) {
            downUntilNanos = simulation.nanos() + millis * Simulation.MILLI;
        }

        /** Some of the last messages never leave the process. */
        void crash() {
            crashed = true;
        }

        private boolean isUp() {
            return simulation.nanos() >= downUntilNanos;
        }

        @Override
        public void publish(String subject, byte[] message) {
            simulation.witness(message);
            int copies = !isUp() ? 0 : simulation.chance(lossPercent) ? simulation.pick(List.of(0, 0, 2)) : 1;
            for (int i = 0; i < copies; i++) {
                simulation.at(simulation.nanos() + simulation.latency(2), () -> {
                    if (!crashed || simulation.chance(50)) {
                        subscribers.publish(subject, message);
                    }
                });
            }
        }

        @Override
        public Subscription subscribe(String subject, Consumer<byte[]> receiver) {
            return subscribers.subscribe(subject, message -> {
                if (isUp() && !crashed) {
                    receiver.accept(message);
                }
            });
        }

        @Override
        public void close() {}
    }
}
