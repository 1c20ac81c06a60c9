package dev.stemcall.host.sync;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.state.Layout;
import dev.stemcall.host.state.Quantizer;
import dev.stemcall.host.state.Slot;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the frames that tell a client about the world. Belongs to the node's thread. */
final class WorldEncoder {
    private static final long NEVER = -1;

    private final int ceiling;
    private final FrameBuffer operations;
    private final Map<Layout, KindTable> tables = new HashMap<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private long[] counts = new long[4];

    WorldEncoder(Payloads payloads) {
        this.ceiling = payloads.ceiling();
        this.operations = payloads.borrow();
    }

    /** Gives a replica the table of its layout, and takes its values as published. */
    void describe(Replica replica) {
        KindTable table = tables.computeIfAbsent(
                replica.properties.layout(),
                layout -> new KindTable(
                        layout, description -> numbers.computeIfAbsent(description, _ -> numbers.size())));
        replica.table = table;
        replica.counts = table.lanes == replica.counts.length ? replica.counts : new long[table.lanes];
        for (KindTable.Column column : table.columns) {
            Quantizer quantizer = column.slot().quantizer;
            if (quantizer != null) {
                quantizer.count(replica.properties.peek(column.slot()), replica.counts, column.countsAt());
            }
        }
    }

    List<PropertyTraffic> traffic() {
        List<PropertyTraffic> traffic = new ArrayList<>();
        for (KindTable table : tables.values()) {
            for (KindTable.Column column : table.columns) {
                int at = column.index();
                traffic.add(new PropertyTraffic(column.slot().toString(), table.changes[at], table.changedBytes[at]));
            }
        }
        return traffic;
    }

    void forgetTables() {
        tables.clear();
    }

    /** Publishes the replica's changes into the delta. */
    void publish(Replica replica, Delta delta) {
        delta.common.begin();
        delta.ownerOnly.begin();
        delta.since = replica.properties.publish();
        delta.jump = replica.teleported;
        delta.serial++;
        replica.teleported = false;
        for (KindTable.Column column : replica.table().columns) {
            if (replica.properties.changedSince(column.slot(), delta.since)) {
                FrameBuffer out = column.ownerOnly() ? delta.ownerOnly : delta.common;
                Quantizer quantizer = column.slot().quantizer;
                int before = out.bytes().size();
                if (quantizer == null) {
                    key(replica, column, out.bytes());
                    value(replica, column, delta.since, out);
                } else {
                    difference(replica, column, quantizer, out.bytes());
                }
                replica.table().changes[column.index()]++;
                replica.table().changedBytes[column.index()] += out.bytes().size() - before;
            }
        }
    }

    private void difference(Replica replica, KindTable.Column column, Quantizer quantizer, WireWriter out) {
        int lanes = quantizer.lanes;
        counts = counts.length < lanes ? new long[lanes] : counts;
        quantizer.count(replica.properties.peek(column.slot()), counts, 0);
        int before = out.size();
        long any = 0;
        key(replica, column, out);
        for (int lane = 0; lane < lanes; lane++) {
            long steps = counts[lane] - replica.counts[column.countsAt() + lane];
            replica.counts[column.countsAt() + lane] = counts[lane];
            out.varint(lane == 0 ? zigzag(steps) * 2 : zigzag(steps));
            any |= steps;
        }
        if (any == 0) {
            out.truncate(before);
        }
    }

    private static long zigzag(long number) {
        return (number << 1) ^ (number >> 63);
    }

    private static void key(Replica replica, KindTable.Column column, WireWriter out) {
        if (column.index() == 0) {
            out.varint(replica.handle * 2L);
        } else {
            out.varint(replica.handle * 2L + 1).varint(column.index());
        }
    }

    /** For a client that has version {@code since}, whatever counts it has. */
    private void value(Replica replica, KindTable.Column column, long since, FrameBuffer out) {
        Slot slot = column.slot();
        if (slot.quantizer != null) {
            for (int lane = 0; lane < slot.quantizer.lanes; lane++) {
                long count = zigzag(replica.counts[column.countsAt() + lane]);
                out.bytes().varint(lane == 0 ? count * 2 + 1 : count);
            }
        } else if (slot.type.fixedSize()) {
            out.write(slot.type, replica.properties.peek(slot));
        } else {
            operations.begin();
            replica.properties.writeOperations(slot, since, operations);
            out.bytes().varint(operations.bytes().size());
            out.append(operations);
        }
    }

    /** Appends an Appear, and for values that don't fit it, Change frames. */
    void appear(Replica replica, boolean forOwner, FrameBuffer out) {
        WireWriter bytes = out.bytes();
        int start = bytes.beginFrame(FrameKind.APPEAR);
        bytes.int64(replica.id).varint(replica.handle).varint(replica.table().number);
        if (replica instanceof Scene scene) {
            bytes.string(scene.name);
        } else if (replica instanceof EntityReplica entity) {
            placement(entity, bytes);
        }
        values(replica, NEVER, forOwner, start, out);
    }

    /** Appends Change frames for a client that has version {@code since}. */
    void catchUp(Replica replica, long since, boolean forOwner, FrameBuffer out) {
        int start = out.bytes().beginFrame(FrameKind.CHANGE);
        int empty = out.bytes().size();
        values(replica, since, forOwner, start, out);
        if (out.bytes().size() == empty) {
            out.bytes().truncate(start);
        }
    }

    /** Ends a frame with values. One value always fits a frame; those that don't fit together go on in a Change. */
    private void values(Replica replica, long since, boolean forOwner, int frameStart, FrameBuffer out) {
        WireWriter bytes = out.bytes();
        int start = frameStart;
        boolean inAppear = since == NEVER;
        for (KindTable.Column column : replica.table().columns) {
            boolean needed = since == NEVER
                    ? !replica.properties.isZero(column.slot())
                    : replica.properties.changedSince(column.slot(), since);
            if (!needed || (column.ownerOnly() && !forOwner)) {
                continue;
            }
            int before = bytes.size();
            if (inAppear) {
                bytes.varint(column.index());
            } else {
                key(replica, column, bytes);
            }
            value(replica, column, since, out);
            if (bytes.size() - start > ceiling) {
                start = bytes.truncate(before).endFrame(start).beginFrame(FrameKind.CHANGE);
                inAppear = false;
                key(replica, column, bytes);
                value(replica, column, since, out);
            }
        }
        bytes.endFrame(start);
    }

    /** Whether entries of this size fit one Change frame. */
    boolean fitsFrame(int bytes) {
        return bytes <= ceiling;
    }

    static void place(EntityReplica entity, WireWriter out) {
        int start = out.beginFrame(FrameKind.PLACE);
        placement(entity, out.int64(entity.id));
        out.endFrame(start);
    }

    private static void placement(EntityReplica entity, WireWriter out) {
        out.int64(Objects.requireNonNull(entity.scene()).id).int64(entity.owner == null ? 0 : entity.owner.id);
    }

    static void member(long area, long player, boolean present, WireWriter out) {
        int start = out.beginFrame(FrameKind.MEMBER);
        out.int64(area).int64(player).int8(present ? 1 : 0).endFrame(start);
    }
}
