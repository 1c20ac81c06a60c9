package dev.stemcall.groovy.api;

import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.host.api.model.ValueType.Simple;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Turns what the API returns into one instance's script values, by its Java type. */
final class ApiResults {
    private final Bridge bridge;
    private final Map<Object, ApiObject> interned = new HashMap<>();

    ApiResults(Bridge bridge) {
        this.bridge = bridge;
    }

    @Nullable
    Object convert(ValueType type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (type) {
            case ValueType.Api api ->
                api.type().isGameObject() ? bridge.wrap((BaseObject) value) : wrap(api.type(), value);
            case ValueType.OrNull nullable -> convert(nullable.inner(), value);
            case ValueType.ListOf list -> list(list.element(), (List<?>) value);
            case ValueType.MapOf map -> {
                Dictionary converted = new Dictionary(false);
                ((Map<?, ?>) value).forEach((key, each) -> converted.put(key, convert(map.value(), each)));
                yield converted;
            }
            case ValueType.FutureOf future ->
                bridge.fibers().future((CompletionStage<?>) value, result -> convert(future.value(), result));
            case ValueType.Choice _ -> value.toString();
            case Simple.ANY -> bridge.fromHost().stored(value);
            case Simple.FAILURE -> bridge.toScript((Failure) value);
            default -> value;
        };
    }

    /** A list or a map that can't be changed. */
    @Nullable
    Object frozen(ValueType type, Object value) {
        if (type.innermost() == Simple.ANY) {
            return bridge.fromHost().frozen(Scalar.ANY, value);
        }
        Object converted = Objects.requireNonNull(convert(type, value));
        return converted instanceof List<?> list
                ? Collections.unmodifiableList(list)
                : Collections.unmodifiableMap((Map<?, ?>) converted);
    }

    private List<@Nullable Object> list(ValueType element, List<?> values) {
        List<@Nullable Object> converted = new ArrayList<>(values.size());
        for (Object value : values) {
            converted.add(convert(element, value));
        }
        return converted;
    }

    private ApiObject wrap(ApiType type, Object subject) {
        ApiClass apiClass = bridge.apiClass(type, type.addressesPlayer() ? bridge.playerKind() : null);
        return type.isInterned() ? interned.computeIfAbsent(subject, apiClass::make) : apiClass.make(subject);
    }
}
