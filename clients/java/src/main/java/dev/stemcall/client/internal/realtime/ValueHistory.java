package dev.stemcall.client.internal.realtime;

import java.util.ArrayList;
import java.util.List;

/** The recent values of one smoothed property. Guarded by its {@link Motion}. */
final class ValueHistory {
    private static final int MAX_SAMPLES = 256;
    /** A gap up to this is always an update interval. A longer one is a rest, unless the gap before was similar. */
    private static final double SHORT_GAP_MILLIS = 250;

    private static final double MAX_GAP_MILLIS = 1000;

    @SuppressWarnings("ArrayRecordComponent") // Samples are never compared.
    private record Sample(double time, double[] lanes) {}

    private final List<Sample> samples = new ArrayList<>();
    private final Timeline timeline;
    private double lastGap;

    ValueHistory(Timeline timeline, double[] current) {
        this.timeline = timeline;
        timeline.use();
        samples.add(new Sample(timeline.time(), current));
    }

    void add(double[] lanes, boolean jumped, double now) {
        double time = timeline.time();
        Sample last = samples.get(samples.size() - 1);
        double gap = time - last.time();
        if (jumped) {
            samples.add(new Sample(time, last.lanes()));
        } else if (gap == 0) {
            samples.remove(samples.size() - 1);
        } else {
            boolean resting = gap > MAX_GAP_MILLIS || gap > Math.max(SHORT_GAP_MILLIS, 2 * lastGap);
            lastGap = gap > MAX_GAP_MILLIS ? 0 : gap;
            if (!resting) {
                timeline.learn(gap);
            }
            // The move starts one interval ago, not when the value came to rest, and never before what has been shown.
            double start = Math.max(resting ? time - timeline.interval() : last.time(), timeline.shown(now));
            if (last.time() < start && start < time) {
                samples.add(new Sample(start, last.lanes()));
            }
        }
        samples.add(new Sample(time, lanes));
        forget(timeline.shown(now));
    }

    double[] read(double now) {
        double shown = timeline.shown(now);
        forget(shown);
        Sample from = samples.get(0);
        if (samples.size() == 1 || shown <= from.time()) {
            return from.lanes();
        }
        Sample to = samples.get(1);
        return FloatComponents.between(from.lanes(), to.lanes(), (shown - from.time()) / (to.time() - from.time()));
    }

    private void forget(double shown) {
        while (samples.size() > MAX_SAMPLES
                || (samples.size() > 1 && samples.get(1).time() <= shown)) {
            samples.remove(0);
        }
    }
}
