package dev.stemcall.cli.client;

import dev.stemcall.host.execution.ThrottledLog;
import dev.stemcall.scriptclient.TrafficListener;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** What a swarm of bots has measured. Safe for any thread. */
final class LoadStatistics implements TrafficListener {
    private static final int MAX_KINDS_OF_TROUBLE = 50;

    private final LongAdder sent = new LongAdder();
    private final LongAdder received = new LongAdder();
    private final LongAdder failed = new LongAdder();
    private final LongAdder lost = new LongAdder();
    private final Map<String, Histogram> microseconds = new ConcurrentSkipListMap<>();
    private final Map<String, LongAdder> trouble = new ConcurrentSkipListMap<>();
    private volatile boolean stopped;

    /** The counts so far. */
    record Totals(long nanos, long sent, long received, long failed) {
        String ratesSince(Totals before) {
            double seconds = (nanos - before.nanos) / 1e9;
            return String.format(
                    Locale.ROOT,
                    "sent %,.0f/s, received %,.0f/s, failed %,d",
                    (sent - before.sent) / seconds,
                    (received - before.received) / seconds,
                    failed - before.failed);
        }
    }

    Totals totals() {
        return new Totals(System.nanoTime(), sent.sum(), received.sum(), failed.sum());
    }

    /** How many bots couldn't connect, or were closed before the end. */
    long lostBots() {
        return lost.sum();
    }

    /** What leaving itself causes is no finding. */
    void stop() {
        stopped = true;
    }

    @Override
    public void sent() {
        sent.increment();
    }

    @Override
    public void received() {
        received.increment();
    }

    @Override
    public void answered(String request, long nanos) {
        received.increment();
        timed(request, nanos);
    }

    void timed(String what, long nanos) {
        if (!stopped) {
            microseconds.computeIfAbsent(what, _ -> new ConcurrentHistogram(3)).recordValue(nanos / 1000);
        }
    }

    @Override
    public void requestFailed(String request, Failure failure) {
        failed(request, failure);
    }

    @Override
    public void failed(String call, Failure failure) {
        note(failed, call + " failed with " + failure.code());
    }

    @Override
    public void error(Throwable error) {
        note(failed, String.valueOf(error.getMessage()));
    }

    @Override
    public void closed(Code code, String reason) {
        note(lost, "a bot was lost: " + code + ": " + reason);
    }

    private void note(LongAdder total, String what) {
        if (!stopped) {
            total.increment();
            String key = trouble.size() < MAX_KINDS_OF_TROUBLE || trouble.containsKey(what) ? what : "other trouble";
            trouble.computeIfAbsent(key, _ -> new LongAdder()).increment();
        }
    }

    void report(PrintWriter out) {
        String name = "%-"
                + Math.max(
                        12,
                        microseconds.keySet().stream()
                                .mapToInt(String::length)
                                .max()
                                .orElse(0)) + "s";
        out.println(String.format(
                name + " %10s %9s %9s %9s %9s %9s", "latency, ms", "count", "p50", "p90", "p99", "p99.9", "max"));
        microseconds.forEach((what, times) -> {
            out.print(String.format(Locale.ROOT, name + " %,10d", what, times.getTotalCount()));
            for (double percentile : new double[] {50, 90, 99, 99.9, 100}) {
                out.print(String.format(Locale.ROOT, " %9.2f", times.getValueAtPercentile(percentile) / 1000.0));
            }
            out.println();
        });
        trouble.forEach((what, count) -> out.println(count + " x " + ThrottledLog.oneLine(what)));
    }
}
