package dev.stemcall.client.internal.realtime;

/** The round trip and the host's clock, estimated from pings. Guarded by the connection's lock. */
public final class HostClock {
    private static final double MAX_DRIFT_MILLIS = 1000;

    /** Above every ticket, which is what the other pings carry. */
    private long echo = 1L << 40;

    private double sentAt = Double.NaN;
    private double roundTrip = Double.NaN;
    private double ping;
    private double offset = Double.NaN;

    /** The smoothed round trip, or 0 before the first. */
    public double pingMillis() {
        return ping;
    }

    /** Milliseconds since 1970, or NaN before the first sample. */
    public double serverMillis(double now) {
        return now + offset;
    }

    /** Returns what to send in a Ping. */
    public long pinging(double now) {
        sentAt = now;
        return ++echo;
    }

    public void ponged(long echoed, double now) {
        if (echoed == echo && !Double.isNaN(sentAt)) {
            double sample = now - sentAt;
            ping = Double.isNaN(roundTrip) ? sample : ping + (sample - ping) / 8;
            roundTrip = sample;
            sentAt = Double.NaN;
        }
    }

    public void pinged(long hostMillis, double now) {
        double sample = hostMillis + roundTrip / 2 - now;
        offset = Math.abs(sample - offset) <= MAX_DRIFT_MILLIS ? offset + (sample - offset) / 8 : sample;
    }
}
