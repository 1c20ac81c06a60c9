package dev.stemcall.groovy.api;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A map that the host gave. It takes a GString for a text key. Storage keeps an enum's member as its name, so a member also
 * finds the key that spells it.
 */
final class Dictionary extends LinkedHashMap<@Nullable Object, @Nullable Object> {
    /** Whether it stays a dictionary in storage even if every key is text. */
    final boolean declared;

    Dictionary(boolean declared) {
        this.declared = declared;
    }

    private @Nullable Object key(@Nullable Object key) {
        boolean spelled = key instanceof Enum<?> && !super.containsKey(key) && super.containsKey(ToHost.name(key));
        return spelled ? ToHost.name(Objects.requireNonNull(key)) : ToHost.text(key);
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return super.get(key(key));
    }

    @Override
    public @Nullable Object getOrDefault(@Nullable Object key, @Nullable Object otherwise) {
        return super.getOrDefault(key(key), otherwise);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return super.containsKey(key(key));
    }

    @Override
    public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
        return super.put(key(key), value);
    }

    @Override
    public void putAll(Map<?, ?> entries) {
        entries.forEach(this::put);
    }

    @Override
    public @Nullable Object putIfAbsent(@Nullable Object key, @Nullable Object value) {
        return super.putIfAbsent(key(key), value);
    }

    @Override
    public @Nullable Object replace(@Nullable Object key, @Nullable Object value) {
        return super.replace(key(key), value);
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        return super.remove(key(key));
    }

    @Override
    public @Nullable Object merge(
            @Nullable Object key, Object value, BiFunction<? super Object, ? super Object, ?> merge) {
        return super.merge(key(key), value, merge);
    }

    @Override
    public @Nullable Object compute(@Nullable Object key, BiFunction<? super Object, ? super Object, ?> compute) {
        return super.compute(key(key), (_, old) -> compute.apply(key, old));
    }

    @Override
    public @Nullable Object computeIfAbsent(@Nullable Object key, Function<? super Object, ?> compute) {
        return super.computeIfAbsent(key(key), _ -> compute.apply(key));
    }

    @Override
    public @Nullable Object computeIfPresent(
            @Nullable Object key, BiFunction<? super Object, ? super Object, ?> compute) {
        return super.computeIfPresent(key(key), (_, old) -> compute.apply(key, old));
    }
}
