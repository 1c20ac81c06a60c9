package dev.stemcall.wire;

/** The first byte of each operation in a value of the form {@link ValueForm#VARIABLE}. */
public final class PatchOp {
    /** The whole value. */
    public static final int WHOLE = 0;

    /** For an array: the index, the number removed, the number added, and the added elements. */
    public static final int SPLICE = 1;

    /** For a dictionary: a key and its value. */
    public static final int PUT = 2;

    /** For a dictionary: a key. */
    public static final int DELETE = 3;

    private PatchOp() {}
}
