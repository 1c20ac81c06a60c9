package dev.stemcall.host.console;

import dev.stemcall.host.cluster.MessageCodec;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the cluster's nodes, and waits for their answers. Any thread but a node's. */
final class ClusterQueries {
    /** A list is shown without a node that takes longer. */
    private static final long READ_MILLIS = 5000;

    /** @param silent the nodes that gave no answer */
    record Answers<A>(List<A> answers, List<Long> silent) {}

    private final Supplier<NodeConsole> gateway;
    private final long changeMillis;

    ClusterQueries(Supplier<NodeConsole> gateway, long changeMillis) {
        this.gateway = gateway;
        this.changeMillis = changeMillis;
    }

    <A extends Record> Answers<A> askAll(Query<A> query) {
        NodeConsole console = gateway.get();
        Map<Long, CompletableFuture<byte[]>> asked = new TreeMap<>();
        nodes(console).forEach(node -> asked.put(node, send(console, node, query, READ_MILLIS)));
        Answers<A> result = new Answers<>(new ArrayList<>(), new ArrayList<>());
        asked.forEach((node, answer) -> {
            try {
                result.answers().add(MessageCodec.fromBytes(query.answerType(), await(answer, READ_MILLIS)));
            } catch (Failure failure) {
                if (failure.code() == Code.MALFORMED) {
                    throw failure;
                }
                result.silent().add(node);
            }
        });
        return result;
    }

    /** Asks a node of this process. Throws a {@link Failure}. */
    <A extends Record> A ask(Query<A> query) {
        return ask(nodes(gateway.get()).getFirst(), query);
    }

    <A extends Record> A ask(long node, Query<A> query) {
        return MessageCodec.fromBytes(
                query.answerType(), await(send(gateway.get(), node, query, changeMillis), changeMillis));
    }

    private static List<Long> nodes(NodeConsole console) {
        CompletableFuture<List<Long>> nodes = new CompletableFuture<>();
        console.thread().submit(() -> nodes.complete(console.nodes()));
        return await(nodes, READ_MILLIS);
    }

    private static CompletableFuture<byte[]> send(NodeConsole console, long node, Query<?> query, long millis) {
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        console.thread().submit(() -> console.ask(node, query, millis, answer));
        return answer;
    }

    /** Throws the {@link Failure} that the work ends with, or Timeout. */
    static <T extends @Nullable Object> T await(CompletableFuture<T> work, long millis) {
        try {
            return work.copy().orTimeout(millis, TimeUnit.MILLISECONDS).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw new Failure(Code.TIMEOUT, "no answer came within " + millis + " ms");
            }
            throw e.getCause() instanceof Failure failure ? failure : e;
        }
    }
}
