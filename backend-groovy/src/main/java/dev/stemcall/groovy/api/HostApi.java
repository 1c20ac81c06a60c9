package dev.stemcall.groovy.api;

import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.host.backend.Cancellable;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import org.codehaus.groovy.runtime.FormatHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The static methods of the generated {@code Host} that only Groovy has. That class documents them. */
public final class HostApi {
    private final Bridge bridge;

    private HostApi(Bridge bridge) {
        this.bridge = bridge;
    }

    public static HostApi of(Class<?> generated) {
        return new HostApi(((Bridge.Owner) generated.getClassLoader()).bridge());
    }

    public RecordClass shape(String record) {
        return bridge.fromHost().shape(record);
    }

    /** What the derived methods are called on. */
    public ApiObject self() {
        return bridge.apiClass(ScriptApi.HOST, null).make(bridge.context().host());
    }

    public <T extends @Nullable Object> @Nullable T await(CompletionStage<T> future) {
        return bridge.fibers().await(future);
    }

    public Cancellable after(Number millis, Runnable action) {
        return bridge.context().after(millis.longValue(), bridge.fibers().handler(action));
    }

    public Cancellable every(Number millis, Runnable action) {
        return bridge.context().every(millis.longValue(), bridge.fibers().handler(action));
    }

    public Logger logger() {
        return bridge.context().log();
    }

    public void log(@Nullable Object @Nullable [] values) {
        // Groovy passes a lone null as the array.
        logger().info(
                        "{}",
                        values == null
                                ? "null"
                                : Arrays.stream(values)
                                        .map(FormatHelper::toString)
                                        .collect(Collectors.joining(" ")));
    }

    public void logFormatted(String format, @Nullable Object[] values) {
        logger().info("{}", String.format(Locale.ROOT, format, values).stripTrailing());
    }
}
