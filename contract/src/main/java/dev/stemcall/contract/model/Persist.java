package dev.stemcall.contract.model;

/** Whether a property is saved, and whether anybody waits for that. */
public enum Persist {
    NONE,
    /** Nobody is told of a value before it is on disk. */
    STRICT,
    /** Saved within a few seconds, and delays nothing. */
    LAZY
}
