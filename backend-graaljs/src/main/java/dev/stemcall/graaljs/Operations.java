package dev.stemcall.graaljs;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The script API as named functions, each of which the runtime looks up once. Arguments are what outbound.js made, and results
 * are packed. An argument that came from a script may be anything, null too, so it goes through {@link ArgumentChecks}.
 */
final class Operations {
    interface Of0 {
        @Nullable
        Object run();
    }

    interface Of1 {
        @Nullable
        Object run(Object a);
    }

    interface Of2 {
        @Nullable
        Object run(Object a, Object b);
    }

    interface Of3 {
        @Nullable
        Object run(Object a, Object b, Object c);
    }

    interface Of4 {
        @Nullable
        Object run(Object a, Object b, Object c, Object d);
    }

    interface Action3 {
        void run(Object a, Object b, Object c);
    }

    interface Action4 {
        void run(Object a, Object b, Object c, Object d);
    }

    private final Map<String, Of4> byName = new HashMap<>();

    Of4 get(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    void add(String name, Of0 operation) {
        add(name, (_, _, _, _) -> operation.run());
    }

    void add(String name, Of1 operation) {
        add(name, (a, _, _, _) -> operation.run(a));
    }

    void add(String name, Of2 operation) {
        add(name, (a, b, _, _) -> operation.run(a, b));
    }

    void add(String name, Of3 operation) {
        add(name, (a, b, c, _) -> operation.run(a, b, c));
    }

    void add(String name, Of4 operation) {
        byName.put(name, operation);
    }

    void addAction(String name, Consumer<Object> action) {
        addAction(name, (a, _, _, _) -> action.accept(a));
    }

    void addAction(String name, BiConsumer<Object, Object> action) {
        addAction(name, (a, b, _, _) -> action.accept(a, b));
    }

    void addAction(String name, Action3 action) {
        addAction(name, (a, b, c, _) -> action.run(a, b, c));
    }

    void addAction(String name, Action4 action) {
        add(name, (a, b, c, d) -> {
            action.run(a, b, c, d);
            return null;
        });
    }
}
