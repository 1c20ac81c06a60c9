package dev.stemcall.integration.simulation;

import java.util.HashMap;
import java.util.Map;

/** Numbers the messages of many streams, and checks that each stream arrives with no gap, repeat or change of order. */
final class Sequences {
    private final Simulation simulation;
    private final Map<String, Integer> last = new HashMap<>();

    Sequences(Simulation simulation) {
        this.simulation = simulation;
    }

    /** For the sender. */
    int next(String stream) {
        return last.merge(stream, 1, Integer::sum);
    }

    /** For a receiver, which may come in at any point of a stream. */
    void arrived(Object receiver, String stream, int number, boolean gapsAllowed) {
        Integer before = last.put(stream, number);
        simulation.check(
                before == null || (gapsAllowed ? number > before : number == before + 1),
                () -> receiver + " got number " + number + " of \"" + stream + "\" after " + before);
    }
}
