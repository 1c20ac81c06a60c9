package dev.stemcall.host.transaction;

/** A change of a value. It has been made already, and can be taken back and made again. */
public interface ValueChange extends Effect {
    /** Exchanges the old state and the new. */
    void swap();

    @Override
    default void undo() {
        swap();
    }
}
