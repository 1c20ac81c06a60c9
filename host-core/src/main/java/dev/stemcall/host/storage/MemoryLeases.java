package dev.stemcall.host.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Leases for the nodes of one process; ids and fences start again with it. Any thread, under this object's lock. */
public final class MemoryLeases implements Leases {
    private final LongSupplier clockMillis;
    private final Map<Long, Long> expiryByNode = new TreeMap<>();
    private final Map<String, Claim> claims = new HashMap<>();
    private long lastNode;
    private long lastFence;

    public MemoryLeases() {
        this(() -> System.nanoTime() / 1_000_000);
    }

    public MemoryLeases(LongSupplier clockMillis) {
        this.clockMillis = clockMillis;
    }

    @Override
    public synchronized CompletableFuture<Long> join(Duration ttl) {
        expiryByNode.put(++lastNode, clockMillis.getAsLong() + ttl.toMillis());
        return completedFuture(lastNode);
    }

    @Override
    public synchronized CompletableFuture<List<Long>> renew(long node, Duration ttl) {
        removeExpired();
        expiryByNode.replace(node, clockMillis.getAsLong() + ttl.toMillis());
        return completedFuture(List.copyOf(expiryByNode.keySet()));
    }

    @Override
    public synchronized CompletableFuture<@Nullable Void> leave(long node) {
        expiryByNode.replace(node, Long.MIN_VALUE);
        removeExpired();
        return completedFuture(null);
    }

    @Override
    public synchronized CompletableFuture<Claim> claim(String name, long node) {
        return transfer(name, Claim.NONE.holder(), node);
    }

    @Override
    public synchronized CompletableFuture<Claim> holder(String name) {
        return completedFuture(current(name));
    }

    @Override
    public synchronized CompletableFuture<@Nullable Void> release(String name, long holder) {
        if (current(name).holder() == holder) {
            claims.remove(name);
        }
        return completedFuture(null);
    }

    @Override
    public synchronized CompletableFuture<Claim> transfer(String name, long from, long to) {
        Claim claim = current(name);
        if (claim.holder() == from && expiryByNode.containsKey(to)) {
            claim = new Claim(to, ++lastFence);
            claims.put(name, claim);
        }
        return completedFuture(claim);
    }

    public synchronized boolean isAlive(long node) {
        removeExpired();
        return expiryByNode.containsKey(node);
    }

    private Claim current(String name) {
        removeExpired();
        return claims.getOrDefault(name, Claim.NONE);
    }

    private void removeExpired() {
        long now = clockMillis.getAsLong();
        if (expiryByNode.values().removeIf(expiry -> expiry <= now)) {
            claims.values().removeIf(claim -> !expiryByNode.containsKey(claim.holder()));
        }
    }
}
