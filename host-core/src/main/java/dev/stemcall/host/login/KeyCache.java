package dev.stemcall.host.login;

import com.nimbusds.jwt.SignedJWT;
import dev.stemcall.host.execution.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The signing keys, loaded again as they age and when a token needs another. A load that fails keeps the known keys.
 * Any thread may call, and none blocks: each load has a thread of its own.
 */
final class KeyCache {
    static final CompletableFuture<?> READY = CompletableFuture.completedFuture(true);

    private static final Logger LOG = LoggerFactory.getLogger(KeyCache.class);

    /** After so long without a login, the next one waits for a load, in case its key was withdrawn meanwhile. */
    private static final Duration TOO_OLD = Duration.ofMinutes(10);

    /**
     * Where keys come from.
     *
     * @param load blocks, and throws an exception whose message names the setting and the cause
     * @param minInterval the least time between two loads, however many unknown keys tokens name
     * @param maxAge after this, a login starts a load and does not wait for it
     */
    record Source(Supplier<List<SigningKey>> load, Duration minInterval, Duration maxAge) {}

    private final @Nullable Source source;
    private final Clock clock;
    private volatile List<SigningKey> keys;
    private volatile long triedAtNanos;
    private volatile boolean failing;
    private CompletableFuture<?> loading = READY;

    /** With no source the keys never change. With no keys it starts a load. */
    KeyCache(List<SigningKey> keys, @Nullable Source source, Clock clock) {
        this.keys = keys;
        this.source = source;
        this.clock = clock;
        triedAtNanos = clock.nanos();
        if (source != null && keys.isEmpty()) {
            var _ = reload(source, Duration.ZERO);
        }
    }

    List<SigningKey> keys() {
        return keys;
    }

    /** Whether the token's key may exist, although it is not here because the last load failed. */
    boolean mayLack(SignedJWT jwt) {
        return failing && !has(jwt);
    }

    /** Completes when the token's key is here, or a load has not brought it. */
    CompletableFuture<?> readyFor(SignedJWT jwt) {
        if (source == null) {
            return READY;
        }
        Duration age = Duration.ofNanos(clock.nanos() - triedAtNanos);
        if (age.compareTo(TOO_OLD) > 0 || !has(jwt)) {
            // Waiting for the next load, and not refusing, keeps made-up ids from locking out a new key's tokens.
            return reload(source, source.minInterval().minus(age));
        } else if (age.compareTo(source.maxAge()) > 0) {
            var _ = reload(source, Duration.ZERO);
        }
        return READY;
    }

    private boolean has(SignedJWT jwt) {
        return keys.stream().anyMatch(key -> key.isKeyOf(jwt));
    }

    private synchronized CompletableFuture<?> reload(Source from, Duration delay) {
        if (loading.isDone()) {
            loading = CompletableFuture.runAsync(() -> load(from, delay), Thread::startVirtualThread);
        }
        return loading;
    }

    private void load(Source from, Duration delay) {
        if (delay.isPositive()) {
            clock.pause(delay.toMillis());
        }
        try {
            keys = from.load().get();
            if (failing) {
                LOG.info("The keys for logins can be loaded again");
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.warn("{}. Logins continue with the {} known keys.", e.getMessage(), keys.size());
            }
            failing = true;
        } finally {
            triedAtNanos = clock.nanos();
        }
    }
}
