package dev.stemcall.host.leaderboards;

import dev.stemcall.contract.model.Leaderboard.Reset;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.List;

/** The time between two resets of a leaderboard, in UTC. A leaderboard that never resets has one period, from 1970 on. */
public record Period(Reset reset, LocalDate firstDay) {
    static final long DAY_MILLIS = 86_400_000;

    /** Each kind of reset has its own range of numbers, so that a changed {@code Reset} shows no older scores. */
    private static final long RANGE = 10_000_000;

    /** In the order of their ranges, which is stored. */
    private static final List<Reset> RESETS = List.of(Reset.NEVER, Reset.DAILY, Reset.WEEKLY, Reset.MONTHLY);

    public static Period at(Reset reset, long epochMillis) {
        LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(epochMillis, DAY_MILLIS));
        return new Period(
                reset,
                switch (reset) {
                    case NEVER -> LocalDate.EPOCH;
                    case DAILY -> day;
                    case WEEKLY -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
                    case MONTHLY -> day.withDayOfMonth(1);
                });
    }

    /** The reverse of {@link #number}. */
    public static Period of(long number) {
        return new Period(RESETS.get((int) (number / RANGE)), LocalDate.ofEpochDay(number % RANGE));
    }

    /** What the database knows it by. */
    public long number() {
        return RESETS.indexOf(reset) * RANGE + firstDay.toEpochDay();
    }

    public long startMillis() {
        return firstDay.toEpochDay() * DAY_MILLIS;
    }

    public Period previous() {
        return at(reset, startMillis() - 1);
    }
}
