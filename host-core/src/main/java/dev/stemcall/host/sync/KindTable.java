package dev.stemcall.host.sync;

import dev.stemcall.contract.model.Sync;
import dev.stemcall.host.state.Layout;
import dev.stemcall.host.state.Slot;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.ValueForm;
import dev.stemcall.wire.WireWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/** How one kind's synced properties travel, as its Kind frame tells clients. Immutable. */
final class KindTable {
    /**
     * A synced property.
     *
     * @param index its number on the wire
     * @param countsAt where its lanes start in {@link Replica#counts}
     */
    record Column(Slot slot, int index, boolean ownerOnly, int countsAt) {}

    final Layout layout;
    final boolean viewpoint;
    final Column[] columns;
    final int lanes;
    final int number;
    final byte[] frame;

    /** By column: how many changes have been published, and their bytes. */
    final long[] changes;

    final long[] changedBytes;

    /** {@code numbering} gives equal descriptions the same number, so a reload that changes nothing sends nothing. */
    KindTable(Layout layout, ToIntFunction<String> numbering) {
        this.layout = layout;
        this.viewpoint = layout.kind().viewpoint();
        // The first property is the cheapest to name, so it is the one that is likely to change most.
        List<Slot> synced = layout.slots().stream()
                .filter(slot -> slot.property.sync() != Sync.NONE)
                .sorted(Comparator.comparing((Slot slot) -> !slot.property.location())
                        .thenComparing(slot -> slot.quantizer == null))
                .toList();
        this.columns = new Column[synced.size()];
        int at = 0;
        for (int i = 0; i < columns.length; i++) {
            Slot slot = synced.get(i);
            columns[i] = new Column(slot, i, slot.property.sync() == Sync.OWNER, at);
            at += slot.quantizer == null ? 0 : slot.quantizer.lanes;
        }
        this.lanes = at;
        this.changes = new long[columns.length];
        this.changedBytes = new long[columns.length];
        byte[] body = describe();
        this.number = numbering.applyAsInt(Arrays.toString(body)
                + synced.stream().map(slot -> slot.property.sync()).toList());
        WireWriter out = new WireWriter();
        int start = out.beginFrame(FrameKind.KIND);
        this.frame = out.varint(number).bytes(body).endFrame(start).toBytes();
    }

    private byte[] describe() {
        WireWriter out = new WireWriter();
        out.int8(layout.kind().family().number()).string(layout.kind().name());
        for (Column column : columns) {
            Slot slot = column.slot();
            out.int32(slot.property.id()).string(slot.property.name());
            if (slot.quantizer != null) {
                out.int8(ValueForm.QUANTIZED)
                        .int8(slot.quantizer.lanes)
                        .int64(Double.doubleToLongBits(slot.quantizer.numerator))
                        .int64(Double.doubleToLongBits(slot.quantizer.denominator));
            } else if (slot.type.fixedSize()) {
                out.int8(ValueForm.FIXED).varint(slot.type.minBytes());
            } else {
                out.int8(ValueForm.VARIABLE);
            }
        }
        return out.toBytes();
    }
}
