package dev.stemcall.client.internal;

import dev.stemcall.client.ClientListener;
import dev.stemcall.client.RequestHandler;
import dev.stemcall.contract.model.Contract;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a {@code ClientBuilder} has gathered. */
public record Options(
        Endpoint endpoint,
        Contract contract,
        Supplier<String> token,
        Map<String, RequestHandler> handlers,
        @Nullable RequestHandler otherwise,
        ClientListener listener,
        @Nullable Executor executor,
        ThreadFactory threads,
        boolean resume,
        boolean reconnect,
        LongSupplier nanoClock,
        Duration connectTimeout,
        @Nullable Duration requestTimeout,
        Duration firstRetry,
        Duration longestRetry,
        int maxBufferedBytes) {

    double nowMillis() {
        return nanoClock.getAsLong() / 1e6;
    }
}
