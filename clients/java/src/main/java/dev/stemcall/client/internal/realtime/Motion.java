package dev.stemcall.client.internal.realtime;

import dev.stemcall.client.InputControl;
import dev.stemcall.client.WorldObject;
import dev.stemcall.client.internal.sync.Assignment;
import dev.stemcall.contract.generate.Smoothing;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Property;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One object's smoothed and predicted values. It is made when the application first asks for one. Safe for any thread:
 * it holds its own lock while it runs the application's functions and sends, so the connection must not call it.
 */
public final class Motion {
    private final Map<String, ValueHistory> tracks = new HashMap<>();
    private final Map<String, Controller> controllers = new HashMap<>();
    private final WorldObject object;
    private final List<Property> properties;
    private final InputPort port;
    private @Nullable Prediction prediction;

    public Motion(WorldObject object, List<Property> properties, InputPort port) {
        this.object = object;
        this.properties = properties;
        this.port = port;
    }

    public synchronized Object smooth(Property property) {
        if (!Smoothing.appliesTo(property.type())) {
            throw new IllegalArgumentException(property + " is not a number, a vector or a quaternion");
        }
        double now = port.nowMillis();
        double[] lanes = prediction != null
                ? prediction.smooth(property, now)
                : tracks.computeIfAbsent(
                                property.name(),
                                name -> new ValueHistory(port.timeline(), FloatComponents.of(object.get(name))))
                        .read(now);
        return FloatComponents.value(property.type(), lanes);
    }

    public synchronized @Nullable Object predicted(Property property) {
        return prediction == null ? object.get(property.name()) : prediction.predicted(property, port.nowMillis());
    }

    public synchronized InputControl control(
            Call call, InputControl.Sampler sampler, InputControl.Simulation simulation) {
        Controller controller = new Controller(port, call, object.id(), sampler, simulation);
        Controller replaced = controllers.put(call.name(), controller);
        if (replaced != null) {
            replaced.stop();
        }
        if (prediction == null) {
            prediction = new Prediction(object, properties, port);
        }
        port.controlled().add(this);
        if (!object.alive()) {
            end();
        }
        schedule(controller);
        return new InputControl() {
            @Override
            public void update() {
                withPrediction(controller::run);
            }

            @Override
            public void stop() {
                remove(controller);
            }
        };
    }

    public synchronized void changed(Assignment change) {
        double now = port.nowMillis();
        ValueHistory track = tracks.get(change.property().name());
        if (track != null) {
            track.add(FloatComponents.of(change.value()), change.jumped(), now);
        }
        withPrediction(current -> current.changed(change.jumped(), now));
    }

    public void confirm(long sequence) {
        withPrediction(current -> current.confirm(sequence, port.nowMillis()));
    }

    /** Stops the controls, and forgets past values. */
    public synchronized void end() {
        List.copyOf(controllers.values()).forEach(this::remove);
        tracks.clear();
    }

    private synchronized void schedule(Controller controller) {
        if (!controller.stopped()) {
            port.after(controller.dueAt() - port.nowMillis(), () -> {
                withPrediction(controller::run);
                schedule(controller);
            });
        }
    }

    /** An error of the application's functions would repeat at every tick, so it stops the controls. */
    private synchronized void withPrediction(Consumer<Prediction> work) {
        try {
            if (prediction != null) {
                work.accept(prediction);
            }
        } catch (RuntimeException error) {
            end();
            port.report(error);
        }
    }

    private synchronized void remove(Controller controller) {
        controller.stop();
        controllers.values().remove(controller);
        if (controllers.isEmpty()) {
            prediction = null;
            port.controlled().remove(this);
        }
    }
}
