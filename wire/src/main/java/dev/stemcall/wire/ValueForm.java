package dev.stemcall.wire;

/** How a synced property's values travel. A Kind frame gives it, so that a client can skip a property. */
public final class ValueForm {
    /** The payload encoding, always of the same size. */
    public static final int FIXED = 0;

    /** A byte count, then {@link PatchOp} operations. */
    public static final int VARIABLE = 1;

    /** One varint for each float: a count of steps, or its difference from the last count. */
    public static final int QUANTIZED = 2;

    private ValueForm() {}
}
