package dev.stemcall.host.loading;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HookChain;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The handlers of one load of the scripts. Filled while loading, and only read afterwards. */
public final class Bindings {
    private final Map<Section, Map<String, List<Binding>>> bySection = new EnumMap<>(Section.class);

    Bindings() {}

    void add(Binding binding) {
        bySection
                .computeIfAbsent(binding.signature().section(), section -> new LinkedHashMap<>())
                .computeIfAbsent(binding.signature().name(), name -> new ArrayList<>())
                .add(binding);
    }

    /** The handler of a call, a timer or an admin call. */
    public @Nullable Binding find(Section section, String name) {
        List<Binding> found = named(section, name);
        return found.isEmpty() ? null : found.getFirst();
    }

    /** In path order. */
    public List<Binding> of(Hook hook) {
        return named(hook.signature().section(), hook.signature().name());
    }

    public List<Binding> in(Section section) {
        return bySection.getOrDefault(section, Map.of()).values().stream()
                .flatMap(List::stream)
                .toList();
    }

    /** The same handlers, without the other hooks. */
    public Bindings withOnly(Hook hook) {
        Bindings fewer = new Bindings();
        Stream.of(Section.values())
                .flatMap(section -> (section == Section.ON ? of(hook) : in(section)).stream())
                .forEach(fewer::add);
        return fewer;
    }

    /** Runs a hook's handlers in turn, whether or not they fail, and then {@code done}. */
    public void fire(Hook hook, Runnable done, @Nullable Object... arguments) {
        HookChain.run(of(hook), arguments, failure -> true, done);
    }

    /** Runs a hook's handlers in turn until one fails. {@code done} gets that failure, or null. */
    public void fireUntilFailure(
            Hook hook, Runnable inLastStep, Consumer<@Nullable Failure> done, @Nullable Object... arguments) {
        @Nullable Failure[] last = {null};
        HookChain.run(
                of(hook),
                arguments,
                failure -> {
                    last[0] = failure;
                    return failure == null;
                },
                inLastStep,
                () -> done.accept(last[0]));
    }

    private List<Binding> named(Section section, String name) {
        return bySection.getOrDefault(section, Map.of()).getOrDefault(name, List.of());
    }
}
