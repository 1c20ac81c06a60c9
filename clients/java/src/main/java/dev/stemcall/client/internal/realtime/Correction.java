package dev.stemcall.client.internal.realtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How one predicted float or vector is drawn: with what remains of the last error, and between two inputs. Guarded by
 * its {@link Motion}.
 */
final class Correction {
    private static final double FADE_MILLIS = 100;
    /** An error is small, and fades, if the inputs could have moved the value that far in this time. */
    private static final double SMALL_ERROR_MILLIS = 500;

    private double[] value;
    private double[] error;
    private double errorAt;
    private double limit;
    /** The movement of the latest input, which came from {@link #stepSource}. */
    private double[] step;

    private double stepAt;
    private @Nullable Controller stepSource;

    Correction(double[] value) {
        this.value = value;
        this.error = new double[value.length];
        this.step = new double[value.length];
    }

    void ticked(double[] next, Controller source, double dueAt) {
        double[] moved = FloatComponents.plus(next, value, -1);
        value = next;
        if (FloatComponents.length(moved) > 0) {
            step = moved;
            stepAt = dueAt;
            stepSource = source;
            limit = Math.max(limit, FloatComponents.length(moved) * SMALL_ERROR_MILLIS / source.periodMillis());
        } else if (source.equals(stepSource)) {
            stepSource = null;
        }
    }

    void rebased(double[] next, boolean jumped, double now) {
        error = FloatComponents.plus(predicted(now), next, -1);
        errorAt = now;
        value = next;
        if (jumped || FloatComponents.length(error) > limit) {
            Arrays.fill(error, 0);
            stepSource = null;
        }
    }

    double[] predicted(double now) {
        return FloatComponents.plus(value, error, Math.exp(-Math.abs(now - errorAt) / FADE_MILLIS));
    }

    double[] smooth(double now) {
        return stepSource == null
                ? predicted(now)
                : FloatComponents.plus(
                        predicted(now), step, Timeline.clamp((now - stepAt) / stepSource.periodMillis(), 0, 1) - 1);
    }
}
