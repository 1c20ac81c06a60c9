package dev.stemcall.host.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The nodes that this one counts as alive. One that it has lost never comes back. Belongs to the node's thread. */
public final class ClusterMembers {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterMembers.class);

    /** Hears who comes and goes. */
    public interface Observer {
        void met(long node);

        void lost(long node);

        /** It has begun to shut down. It may be this node. */
        default void draining(long node) {}
    }

    /** Loads that differ by no more than this count as equal. */
    private static final int LOAD_TOLERANCE = 32;

    private enum State {
        ALONE,
        JOINED,
        LEFT
    }

    private final List<Observer> observers = new ArrayList<>();
    private final Set<Long> others = new TreeSet<>();
    private final Set<Long> draining = new HashSet<>();
    private final Map<Long, Integer> loads = new HashMap<>();
    private final Set<Long> dead = new HashSet<>();
    private State state = State.ALONE;
    private long self = 1;

    /** Observers hear in the order in which they were added. */
    public void observe(Observer observer) {
        observers.add(observer);
    }

    public void onLoss(LongConsumer listener) {
        observe(new Observer() {
            @Override
            public void met(long node) {}

            @Override
            public void lost(long node) {
                listener.accept(node);
            }
        });
    }

    public long self() {
        return self;
    }

    /** Ascending. Not a copy. */
    public Set<Long> others() {
        return others;
    }

    /** This node, and then the others. */
    public List<Long> all() {
        return Stream.concat(Stream.of(self), others.stream()).toList();
    }

    public boolean isAlive(long node) {
        return node == self || others.contains(node);
    }

    /** Whether this node is shutting down. */
    public boolean isDraining() {
        return draining.contains(self);
    }

    public boolean isDraining(long node) {
        return draining.contains(node);
    }

    /** Its players and areas, as it last said, and what has been placed on it since. */
    public int load(long node) {
        return loads.getOrDefault(node, 0);
    }

    public void setLoad(long node, int load) {
        loads.put(node, load);
    }

    /** The nodes that take new areas: this one too, unless it is draining. */
    public List<Long> takers() {
        List<Long> takers = new ArrayList<>(all());
        takers.removeAll(draining);
        return takers;
    }

    /** The takers, apart from these, whose load is about the lowest. */
    public List<Long> leastBusy(Set<Long> apartFrom) {
        List<Long> takers = takers();
        takers.removeAll(apartFrom);
        if (takers.size() > 1) {
            int least = takers.stream().mapToInt(this::load).min().orElseThrow();
            takers.removeIf(node -> load(node) > least + Math.max(LOAD_TOLERANCE, least / 10));
        }
        return takers;
    }

    /** Counts a node as alive from now on, unless it is known to be dead. */
    public void meet(long node) {
        if (state == State.JOINED && node != 0 && node != self && !dead.contains(node) && others.add(node)) {
            observers.forEach(observer -> observer.met(node));
        }
    }

    void lose(long node) {
        if (others.remove(node)) {
            LOG.info(
                    draining.contains(node) ? "Node {} has seen node {} shut down" : "Node {} has lost node {}",
                    self,
                    node);
            dead.add(node);
            loads.remove(node);
            draining.remove(node);
            observers.forEach(observer -> observer.lost(node));
        }
    }

    void markDraining(long node) {
        if (draining.add(node)) {
            observers.forEach(observer -> observer.draining(node));
        }
    }

    void join(long id) {
        self = id;
        state = State.JOINED;
    }

    boolean hasJoined() {
        return state == State.JOINED;
    }

    /** No observer hears of it: a node that has left must not take over what the others hold. */
    void leave() {
        state = State.LEFT;
        others.clear();
    }
}
