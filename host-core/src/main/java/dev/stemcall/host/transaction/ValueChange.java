package dev.stemcall.host.transaction;

/** A change of a value. It has been made already, and can be taken back and made again. */
public interface ValueChange extends Effect {
    /** Exchanges the old state and the new. */
    void swap();

    /** Loads into the CPU's cache what {@link #commit} will need. The result only keeps the JIT from dropping the loads. */
    default int prefetch() {
        return 0;
    }

    @Override
    default void undo() {
        swap();
    }
}
