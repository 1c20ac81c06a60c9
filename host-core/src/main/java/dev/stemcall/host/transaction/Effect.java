package dev.stemcall.host.transaction;

/** Something that a step did, which can be published or undone. Neither may run script code. */
public interface Effect {
    /** Lets the rest of the node, and the outside, know of it. */
    default void commit() {}

    /** Restores what it changed. Later effects have been undone already. */
    default void undo() {}

    static Effect of(Runnable commit, Runnable undo) {
        return new Effect() {
            @Override
            public void commit() {
                commit.run();
            }

            @Override
            public void undo() {
                undo.run();
            }
        };
    }
}
