package dev.stemcall.integration.simulation;

import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.embedding.Invocation;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Changes a text, an array or a dictionary of {@link SyncTags} in one of the ways that a script can. */
final class RandomEdits {
    private RandomEdits() {}

    @SuppressWarnings("unchecked") // The tags give the types.
    static void apply(
            Simulation simulation, Invocation call, GameObject object, String property, Supplier<String> text) {
        Supplier<Object> element = property.equals("Bytes") ? () -> simulation.random.nextInt(256) : text::get;
        Object value = call.get(object, property, Object.class);
        boolean whole = simulation.chance(10);
        switch (value) {
            case List<?> _
            when whole -> call.set(object, property, simulation.chance(50) ? List.of() : List.of(element.get()));
            case List<?> list -> edit(simulation, (List<Object>) list, element);
            case Map<?, ?> _ when whole -> call.set(object, property, Map.of(1, element.get()));
            case Map<?, ?> map when simulation.chance(35) -> map.remove(simulation.random.nextInt(4));
            case Map<?, ?> map -> ((Map<Object, Object>) map).put(simulation.random.nextInt(4), element.get());
            default -> call.set(object, property, element.get());
        }
    }

    private static void edit(Simulation simulation, List<Object> list, Supplier<Object> element) {
        int index = simulation.random.nextInt(list.size() + 1);
        if (index == list.size() || (list.size() < 4 && simulation.chance(40))) {
            list.add(index, element.get());
        } else if (simulation.chance(40)) {
            list.set(index, element.get());
        } else {
            list.subList(index, simulation.random.nextInt(index, list.size()) + 1)
                    .clear();
        }
    }
}
