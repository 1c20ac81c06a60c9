package dev.stemcall.host.console;

import dev.stemcall.host.execution.Clock;

/** A clock that only a pause moves. */
final class TestDate implements Clock {
    private long millis = 1_000_000;

    @Override
    public long nanos() {
        return millis * 1_000_000;
    }

    @Override
    public long epochMillis() {
        return millis;
    }

    @Override
    public void pause(long more) {
        millis += more;
    }
}
