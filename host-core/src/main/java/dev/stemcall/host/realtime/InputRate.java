package dev.stemcall.host.realtime;

/** One player's budget for one {@code Input} call. Each input uses up the time that it stands for. */
public final class InputRate {
    private long usedUntilNanos = Long.MIN_VALUE;

    /** Whether one more input may run now. */
    public boolean tryAcquire(int perSecond, InputClock clock) {
        long startNanos = Math.max(usedUntilNanos, clock.earliestNanos());
        if (startNanos > clock.nanos()) {
            return false;
        }
        usedUntilNanos = startNanos + 1_000_000_000 / perSecond;
        return true;
    }
}
