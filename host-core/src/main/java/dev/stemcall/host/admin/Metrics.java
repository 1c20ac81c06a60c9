package dev.stemcall.host.admin;

import dev.stemcall.host.execution.OldVersions;
import dev.stemcall.host.execution.Profile;
import dev.stemcall.host.net.Resource;
import dev.stemcall.host.node.NodeStats;
import dev.stemcall.host.session.TrafficStats;
import dev.stemcall.wire.Code;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A host's figures for Prometheus. They are read from the nodes' own counters when scraped, so a call pays nothing for
 * them. Labels come from the settings and the scripts, so no client can add a series. Any thread may scrape.
 */
final class Metrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private final List<Supplier<NodeStats>> nodes;
    private final Supplier<List<OldVersions.Report>> oldVersions;
    private final MultiGauge holders = MultiGauge.builder("stemcall.old.script.holders")
            .description("Timers and handlers that keep replaced scripts in memory")
            .register(registry);

    /** Micrometer holds only weakly what a counter reads. */
    private final Map<Tags, DoubleSupplier> counted = new HashMap<>();

    Metrics(AdminTarget server) {
        gauge(
                "connections",
                "Sockets on the main port",
                Tags.empty(),
                () -> server.stats().connections());
        counter("reloads", "Reloads", Tags.of("result", "ok"), () ->
                (double) server.stats().reloads());
        counter("reloads", "Reloads", Tags.of("result", "failed"), () ->
                (double) server.stats().failedReloads());
        // A node that loses its lease is replaced, so each is looked up at each scrape.
        nodes = IntStream.range(0, server.stats().nodes().size())
                .<Supplier<NodeStats>>mapToObj(i -> () -> server.stats().nodes().get(i))
                .toList();
        forEachNode(this::addNode);
        oldVersions = () -> server.stats().oldVersions();
        for (int i = 0; i < nodes.size(); i++) {
            int index = i;
            gauge(
                    "old.script.versions",
                    "Replaced versions of the scripts that are still in memory",
                    nodeTag(i),
                    () -> oldVersions.get().get(index).versions());
        }
        new JvmMemoryMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new FileDescriptorMetrics().bindTo(registry);
    }

    /** Numbered as their threads are. */
    private void forEachNode(BiConsumer<Supplier<NodeStats>, Tags> action) {
        for (int i = 0; i < nodes.size(); i++) {
            action.accept(nodes.get(i), nodeTag(i));
        }
    }

    private static Tags nodeTag(int index) {
        return Tags.of("node", Integer.toString(index + 1));
    }

    /** The empty label keeps the metric in place while nothing holds a version. */
    private void updateHolders() {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        List<OldVersions.Report> reports = oldVersions.get();
        for (int i = 0; i < reports.size(); i++) {
            Tags node = nodeTag(i);
            rows.add(MultiGauge.Row.of(node.and("holder", ""), 0));
            reports.get(i)
                    .holders()
                    .forEach((holder, count) -> rows.add(MultiGauge.Row.of(node.and("holder", holder), count)));
        }
        holders.register(rows, true);
    }

    /** A reload may bring new names. */
    private void addHandlers(Supplier<NodeStats> stats, Tags node) {
        for (String call : stats.get().calls().keySet()) {
            counter(
                    "calls",
                    "Calls from clients",
                    node.and("call", call),
                    () -> stats.get().calls().getOrDefault(call, 0).doubleValue());
        }
        for (Profile.Key key : stats.get().scriptMillis().keySet()) {
            counter(
                    "script.seconds",
                    "Time in scripts, by sampling",
                    node.and("section", key.section().toString(), "handler", key.name()),
                    () -> stats.get().scriptMillis().getOrDefault(key, 0L) / 1e3);
        }
    }

    private void addNode(Supplier<NodeStats> stats, Tags node) {
        gauge("players", "Players", node, () -> stats.get().players());
        gauge("areas", "Areas", node, () -> stats.get().areas());
        gauge(
                "queued.calls",
                "Calls that wait for an earlier one",
                node,
                () -> stats.get().queuedCalls());
        gauge(
                "waiting.handlers",
                "Handlers that are awaiting",
                node,
                () -> stats.get().waitingHandlers());
        counter("bus.messages", "Messages to other nodes", node, () ->
                (double) stats.get().messagesSent());
        Supplier<TrafficStats> traffic = () -> stats.get().traffic();

        counter("received.bytes", "Bytes from clients", node, () ->
                (double) traffic.get().bytesIn());
        counter("sent.bytes", "Bytes to clients", node, () ->
                (double) traffic.get().bytesOut());
        counter(
                "handling.seconds",
                "Time spent on calls from clients",
                node,
                () -> traffic.get().handlingNanos() / 1e9);
        for (Code code : Code.values()) {
            counter("refusals", "Calls that failed", node.and("code", code.toString()), () ->
                    (double) traffic.get().refusals(code));
            counter("closes", "Connections that ended", node.and("code", code.toString()), () ->
                    (double) traffic.get().closes(code));
        }
    }

    private void gauge(String name, String help, Tags tags, Supplier<Number> value) {
        Gauge.builder("stemcall." + name, value).description(help).tags(tags).register(registry);
    }

    private void counter(String name, String help, Tags tags, DoubleSupplier value) {
        if (counted.putIfAbsent(tags.and("name", name), value) == null) {
            FunctionCounter.builder("stemcall." + name, value, DoubleSupplier::getAsDouble)
                    .description(help)
                    .tags(tags)
                    .register(registry);
        }
    }

    synchronized Resource scrape() {
        forEachNode(this::addHandlers);
        updateHolders();
        return Resource.text("text/plain; version=0.0.4", registry.scrape());
    }
}
