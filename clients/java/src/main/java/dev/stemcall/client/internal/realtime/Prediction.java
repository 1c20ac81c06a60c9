package dev.stemcall.client.internal.realtime;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Property;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One controlled object's properties, with the inputs that the host has not confirmed applied to them. Guarded by its
 * {@link Motion}.
 */
final class Prediction {
    /** A sent input, and what it does to the properties. */
    record Input(long sequence, Consumer<Map<String, @Nullable Object>> simulation) {}

    private final Queue<Input> unconfirmed = new ArrayDeque<>();
    private final Map<String, @Nullable Object> state = new HashMap<>();
    private final Map<String, Correction> corrections = new HashMap<>();
    private final WorldObject object;
    private final List<Property> properties;
    private final InputPort port;
    private boolean jumped;

    Prediction(WorldObject object, List<Property> properties, InputPort port) {
        this.object = object;
        this.properties = properties;
        this.port = port;
        replay();
        properties.stream()
                .filter(property -> FloatComponents.isCorrectable(property.type()))
                .forEach(property -> corrections.put(property.name(), new Correction(lanes(property.name()))));
    }

    int unconfirmed() {
        return unconfirmed.size();
    }

    void tick(@Nullable Input input, Controller source, double dueAt) {
        if (input != null) {
            unconfirmed.add(input);
            apply(input);
        }
        corrections.forEach((name, correction) -> correction.ticked(lanes(name), source, dueAt));
    }

    void changed(boolean jump, double now) {
        jumped |= jump;
        // Otherwise the new value may hold an input whose Confirm is yet to come.
        if (unconfirmed.isEmpty()) {
            confirm(0, now);
        }
    }

    void confirm(long sequence, double now) {
        unconfirmed.removeIf(input -> input.sequence() <= sequence);
        replay();
        corrections.forEach((name, correction) -> correction.rebased(lanes(name), jumped, now));
        jumped = false;
    }

    @Nullable
    Object predicted(Property property, double now) {
        Correction correction = corrections.get(property.name());
        return correction == null
                ? state.get(property.name())
                : port.canonical(property.type(), FloatComponents.value(property.type(), correction.predicted(now)));
    }

    double[] smooth(Property property, double now) {
        Correction correction = corrections.get(property.name());
        return correction == null ? lanes(property.name()) : correction.smooth(now);
    }

    private void replay() {
        for (Property property : properties) {
            state.put(property.name(), port.canonical(property.type(), object.get(property.name())));
        }
        unconfirmed.forEach(this::apply);
    }

    /** What the simulation assigns is converted as the host would store it. */
    @SuppressWarnings("ReferenceEquality")
    private void apply(Input input) {
        Map<String, @Nullable Object> changed = new HashMap<>(state);
        input.simulation().accept(changed);
        for (Property property : properties) {
            Object value = changed.get(property.name());
            if (value != state.get(property.name())) {
                state.put(property.name(), port.canonical(property.type(), value));
            }
        }
    }

    private double[] lanes(String name) {
        return FloatComponents.of(state.get(name));
    }
}
