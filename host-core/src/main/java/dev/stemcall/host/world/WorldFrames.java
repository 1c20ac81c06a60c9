package dev.stemcall.host.world;

import dev.stemcall.contract.model.Sync;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Writes the frames that tell a client about the world. Each method replaces what the one before wrote. */
final class WorldFrames {
    private final FrameBuffer out;
    private final int ceiling;

    WorldFrames(Payloads payloads) {
        this.out = payloads.borrow();
        this.ceiling = payloads.ceiling();
    }

    FrameBuffer appear(WorldObject object, boolean forOwner) {
        WireWriter bytes = out.begin();
        int start = bytes.beginFrame(FrameKind.APPEAR);
        bytes.int64(object.id())
                .int8(object.family().number())
                .string(object.kind())
                .string(object instanceof AreaState area ? area.name() : "");
        if (object instanceof EntityState entity) {
            bytes.int64(entity.place().id()).int64(ownerId(entity));
        } else {
            bytes.int64(0).int64(0);
        }
        Properties properties = object.properties();
        return properties(
                object,
                start,
                slot -> properties.at(slot) != null,
                sync -> sync == Sync.VIEWERS || (forOwner && sync == Sync.OWNER));
    }

    /** Empty if none of the slots has this kind of Sync. */
    FrameBuffer change(WorldObject object, IntPredicate slots, Sync which) {
        int start = beginChange(out.begin(), object);
        int emptySize = out.bytes().size();
        properties(object, start, slots, sync -> sync == which);
        if (out.bytes().size() == emptySize) {
            out.begin();
        }
        return out;
    }

    private static int beginChange(WireWriter bytes, WorldObject object) {
        int start = bytes.beginFrame(FrameKind.CHANGE);
        bytes.int64(object.id());
        return start;
    }

    /** Finishes a frame with properties. One value always fits a frame; those that don't fit together go on in a Change. */
    private FrameBuffer properties(WorldObject object, int frameStart, IntPredicate slots, Predicate<Sync> syncs) {
        WireWriter bytes = out.bytes();
        Properties properties = object.properties();
        int start = frameStart;
        for (int slot = 0; slot < properties.layout().size(); slot++) {
            if (slots.test(slot) && syncs.test(properties.layout().at(slot).sync())) {
                int before = bytes.size();
                properties.write(slot, out);
                if (bytes.size() - start > ceiling) {
                    start = beginChange(bytes.truncate(before).endFrame(start), object);
                    properties.write(slot, out);
                }
            }
        }
        bytes.endFrame(start);
        return out;
    }

    FrameBuffer vanish(WorldObject object) {
        out.begin().int64Frame(FrameKind.VANISH, object.id());
        return out;
    }

    FrameBuffer place(EntityState entity) {
        int start = out.begin().beginFrame(FrameKind.PLACE);
        out.bytes()
                .int64(entity.id())
                .int64(entity.place().id())
                .int64(ownerId(entity))
                .endFrame(start);
        return out;
    }

    FrameBuffer member(AreaState area, PlayerState player, boolean present) {
        int start = out.begin().beginFrame(FrameKind.MEMBER);
        out.bytes().int64(area.id()).int64(player.id()).int8(present ? 1 : 0).endFrame(start);
        return out;
    }

    private static long ownerId(EntityState entity) {
        PlayerState owner = entity.syncOwner();
        return owner == null ? 0 : owner.id();
    }
}
