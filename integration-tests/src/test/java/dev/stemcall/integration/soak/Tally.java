package dev.stemcall.integration.soak;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;

/** What a soak has counted. Any thread. */
final class Tally {
    final LongAdder visits = new LongAdder();
    final LongAdder resumes = new LongAdder();
    final LongAdder calls = new LongAdder();
    final LongAdder lost = new LongAdder();
    final LongAdder doubled = new LongAdder();
    final Queue<String> faults = new ConcurrentLinkedQueue<>();

    /** Compares a count with what it should be. */
    void expect(String what, int wanted, int got) {
        if (got != wanted) {
            faults.add(what + " was " + got + " instead of " + wanted);
        }
        (got < wanted ? lost : doubled).add(Math.abs(wanted - got));
    }

    @Override
    public String toString() {
        return "%s visits, %s resumes, %s calls, %s lost, %s doubled, %d faults"
                .formatted(visits, resumes, calls, lost, doubled, faults.size());
    }
}
