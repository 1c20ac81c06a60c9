package dev.stemcall.contract.model;

/** Whether a property is saved, and whether output waits for the save. */
public enum Persist {
    NONE,
    /** Nobody is told of a value before it is on disk. */
    STRICT,
    /** Saved within a few seconds, and delays nothing. */
    LAZY
}
