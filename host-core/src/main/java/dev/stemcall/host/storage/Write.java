package dev.stemcall.host.storage;

import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One change in a {@link SavedState#commit}. A constructor throws IllegalArgumentException for what a database would
 * reject, so that one bad write can't block a commit that many steps share.
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
public sealed interface Write {
    /** Sets a property of the owner itself (entity 0) or of one of its entities. Null deletes it. */
    record Put(String owner, long entity, String property, byte @Nullable [] value) implements Write {
        // Written out, because javac drops the annotation on an array from a compact constructor.
        public Put(String owner, long entity, String property, byte @Nullable [] value) {
            this.owner = StorageLimits.name("a saved object's name", owner);
            this.entity = entity;
            this.property = StorageLimits.name("a saved property's name", property);
            this.value = value;
        }
    }

    record DeleteEntity(String owner, long entity) implements Write {}

    /** Gives an entity's rows to another owner. They replace any that it has for the same properties. */
    record MoveEntity(String owner, long entity, String newOwner) implements Write {
        public MoveEntity {
            StorageLimits.name("a saved object's name", newOwner);
        }
    }

    /** Deletes all of an owner's rows, with those of its entities. */
    record Erase(String owner) implements Write {}

    /**
     * Saves a durable call, unless the account has had one with the same key. A call to a linked identity goes to the
     * account that it is linked to.
     */
    record EnqueueCall(String account, @Nullable String onceKey, byte[] payload) implements Write {
        public EnqueueCall {
            StorageLimits.name("an account", account);
            StorageLimits.name("a once key", onceKey == null ? "" : onceKey);
        }
    }

    record RemoveCall(long id) implements Write {}

    /** A change to one account's entry in a leaderboard. */
    sealed interface ScoreWrite extends Write {
        Leaderboards.Board board();

        String account();
    }

    /**
     * Submits a score. If it counts, its data replaces the entry's. An entry whose score stays the same keeps its place.
     *
     * @param lowest whether the lowest score wins. If that has changed, the board is sorted again.
     */
    record SubmitScore(
            Leaderboards.Board board,
            String account,
            double score,
            byte @Nullable [] data,
            Leaderboards.Operator operator,
            boolean lowest)
            implements ScoreWrite {
        public SubmitScore(
                Leaderboards.Board board,
                String account,
                double score,
                byte @Nullable [] data,
                Leaderboards.Operator operator,
                boolean lowest) {
            if (!Double.isFinite(score)) {
                throw new IllegalArgumentException("a score must be a finite number, not " + score);
            }
            this.board = board;
            this.account = StorageLimits.name("an account", account);
            // Turns -0 into 0, with which it ties.
            this.score = score + 0.0;
            this.data = data;
            this.operator = operator;
            this.lowest = lowest;
        }

        /** The score of an entry that had {@code old}, or nothing if this submission doesn't count. */
        public OptionalDouble applyTo(double old) {
            return switch (operator) {
                case BEST -> (lowest ? score < old : score > old) ? OptionalDouble.of(score) : OptionalDouble.empty();
                case LATEST -> OptionalDouble.of(score);
                case SUM -> OptionalDouble.of(Math.clamp(old + score, -Double.MAX_VALUE, Double.MAX_VALUE));
            };
        }
    }

    record RemoveScore(Leaderboards.Board board, String account) implements ScoreWrite {}

    /** Records that {@code periodEnded} has succeeded for a period of the leaderboard with this name. */
    record EndPeriod(String name, long period) implements Write {
        public EndPeriod {
            StorageLimits.name("a leaderboard's name", name);
        }
    }
}
