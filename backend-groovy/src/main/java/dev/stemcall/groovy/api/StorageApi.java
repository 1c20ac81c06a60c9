package dev.stemcall.groovy.api;

import dev.stemcall.host.api.Storage;
import dev.stemcall.host.api.model.Overload;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.wire.BadValue;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The base of the generated {@code Storage}: {@code update} is bound by hand, because it takes a closure. */
public abstract class StorageApi extends ApiObject {
    private final Bridge bridge;

    protected StorageApi(ConstructorToken seed) {
        super(seed);
        this.bridge = apiClass.bridge;
    }

    private static String key(@Nullable Object key) {
        return (String)
                dev.stemcall.host.api.model.Arguments.convert("the key", ValueType.Simple.TEXT, ToHost.text(key));
    }

    /** Changes one key. The closure takes the old value and returns the new one, and may run again. */
    public CompletableFuture<@Nullable Object> update(CharSequence key, Function<@Nullable Object, ?> change) {
        return bridge.fibers()
                .future(
                        change(List.of(key), old -> Collections.singletonList(changeOne(old.getFirst(), change))),
                        values -> bridge.fromHost()
                                .stored(Objects.requireNonNull(values).getFirst()));
    }

    /** A closure that falls off the end of an {@code if} gives null too, so null must not delete here. */
    private static @Nullable Object changeOne(@Nullable Object old, Function<@Nullable Object, ?> change) {
        Object changed = change.apply(old);
        if (changed == null && old != null) {
            throw new BadValue("the closure of storage.update returned null, as an if without an else does;"
                    + " return the old value to keep it, or delete it with update([key]) { [null] }");
        }
        return changed;
    }

    /** Changes all of the keys or none. The closure takes a list of the old values and returns one of the new. */
    public CompletableFuture<List<@Nullable Object>> update(
            Collection<? extends CharSequence> keys, Function<List<@Nullable Object>, ?> change) {
        return bridge.fibers()
                .future(change(keys, change), values -> bridge.fromHost().storedAll(Objects.requireNonNull(values)));
    }

    @SuppressWarnings("unchecked")
    private CompletableFuture<List<@Nullable Object>> change(
            Collection<?> keys, Function<List<@Nullable Object>, ?> change) {
        return Overload.receiver(Storage.class, subject)
                .update(keys.stream().map(StorageApi::key).toList(), old -> {
                    Object changed = change.apply(bridge.fromHost().storedAll(old));
                    bridge.fibers().endLoans();
                    if (!(changed instanceof List)) {
                        throw BadValue.expected(
                                "the closure of storage.update to return a list, with a value for each key", changed);
                    }
                    return (List<@Nullable Object>) Objects.requireNonNull(ToHost.stored(changed));
                });
    }
}
