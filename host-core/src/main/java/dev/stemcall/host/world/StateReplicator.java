package dev.stemcall.host.world;

import dev.stemcall.contract.model.Sync;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Keeps each client's picture of the world right. It stores nothing about who has seen what: that follows from who is in
 * which area. Pending changes go out before anything else does, so a client never sees effects out of order.
 */
public final class StateReplicator {
    private final World world;
    private final WorldFrames frames;
    private final Runnable requestFlush;
    private final ArrayDeque<WorldObject> changed = new ArrayDeque<>();

    StateReplicator(World world, Payloads payloads, Runnable requestFlush) {
        this.world = world;
        this.frames = new WorldFrames(payloads);
        this.requestFlush = requestFlush;
    }

    void changed(WorldObject object) {
        changed.add(object);
        requestFlush.run();
    }

    /** Sends each changed property's latest value. Call it before sending anything that a script sent later. */
    public void flushChanges() {
        while (!changed.isEmpty()) {
            WorldObject object = changed.remove();
            BitSet slots = object.properties().takeChanged();
            if (object instanceof EntityState entity ? entity.isListed() : object.exists()) {
                if (object.isLocal()) {
                    world.peers().changed(object, slots);
                }
                FrameBuffer common = frames.change(object, slots::get, Sync.VIEWERS);
                if (common.bytes().size() > 0 && !(object instanceof PlayerState player && !player.isShown())) {
                    object.viewers().forEach(viewer -> sendChange(viewer, object, common));
                }
                sendToOwner(object, slots::get);
            }
        }
    }

    private void sendToOwner(WorldObject object, IntPredicate slots) {
        PlayerState owner = object.syncOwner();
        if (owner != null && owner.sees(object)) {
            sendChange(owner, object, frames.change(object, slots, Sync.OWNER));
        }
    }

    /** An arriving player gets its own values with its Welcome. */
    private static void sendChange(PlayerState viewer, WorldObject object, FrameBuffer change) {
        if (change.bytes().size() > 0
                && viewer.isLocal()
                && !(viewer.equals(object) && viewer.session().isArriving())) {
            viewer.send(change);
        }
    }

    void welcome(PlayerState player, Consumer<FrameBuffer> withAppear) {
        flushChanges();
        withAppear.accept(frames.appear(player, true));
    }

    /** The player has just become a member, and no change may be pending from before that. */
    void entered(AreaState area, PlayerState player) {
        List<PlayerState> companions = companions(area, player);
        if (player.isLocal()) {
            player.send(frames.appear(area, false));
            for (PlayerState other : companions) {
                if (other.isShown() && !player.meets(other, area)) {
                    player.send(frames.appear(other, false));
                }
                if (other.isShown()) {
                    player.send(frames.member(area, other, true));
                }
            }
            player.send(frames.member(area, player, true));
            area.entities.forEach(entity -> player.send(frames.appear(entity, player.equals(entity.syncOwner()))));
        }
        if (player.isShown()) {
            tell(strangersBut(area, player), frames.appear(player, false));
            tell(companions, frames.member(area, player, true));
        }
    }

    /** The player is still a member. */
    void leaving(AreaState area, PlayerState player) {
        flushChanges();
        List<PlayerState> strangers = strangersBut(area, player);
        if (player.isShown()) {
            tell(companions(area, player), frames.member(area, player, false));
            tell(strangers, frames.vanish(player));
        }
        if (player.isLocal()) {
            area.entities.forEach(entity -> player.send(frames.vanish(entity)));
            strangers.stream().filter(PlayerState::isShown).forEach(other -> player.send(frames.vanish(other)));
            player.send(frames.vanish(area));
        }
    }

    /** Another node's player comes into sight, or goes out of it, in all of its areas at once. */
    void shownChanged(PlayerState player) {
        if (player.isShown()) {
            tell(player.viewers(), frames.appear(player, false));
        }
        player.areas.forEach(area -> tell(companions(area, player), frames.member(area, player, player.isShown())));
        if (!player.isShown()) {
            tell(player.viewers(), frames.vanish(player));
        }
    }

    void spawned(EntityState entity) {
        show(entity, entity.place().members);
    }

    void vanishing(EntityState entity) {
        flushChanges();
        tell(entity.place().members, frames.vanish(entity));
    }

    void moved(EntityState entity, AreaState from) {
        Set<PlayerState> before = from.members;
        Set<PlayerState> after = entity.place().members;
        tell(before.stream().filter(viewer -> !after.contains(viewer)).toList(), frames.vanish(entity));
        tell(before.stream().filter(after::contains).toList(), frames.place(entity));
        show(entity, after.stream().filter(viewer -> !before.contains(viewer)).toList());
    }

    void ownerChanged(EntityState entity) {
        tell(entity.place().members, frames.place(entity));
        sendToOwner(entity, slot -> entity.properties().at(slot) != null);
    }

    private void show(EntityState entity, Collection<PlayerState> viewers) {
        PlayerState owner = entity.syncOwner();
        FrameBuffer common = frames.appear(entity, false);
        for (PlayerState viewer : viewers) {
            if (!viewer.equals(owner)) {
                viewer.send(common);
            }
        }
        if (owner != null && viewers.contains(owner)) {
            owner.send(frames.appear(entity, true));
        }
    }

    /** The other members, if members see each other there. */
    private static List<PlayerState> companions(AreaState area, PlayerState player) {
        return area.isVisible()
                ? area.members.stream().filter(other -> !other.equals(player)).toList()
                : List.of();
    }

    /** Those whom the player sees only through this area. */
    private static List<PlayerState> strangersBut(AreaState area, PlayerState player) {
        return companions(area, player).stream()
                .filter(other -> !player.meets(other, area))
                .toList();
    }

    private static void tell(Collection<PlayerState> viewers, FrameBuffer frame) {
        viewers.forEach(viewer -> viewer.send(frame));
    }

    private static void tell(Recipients viewers, FrameBuffer frame) {
        viewers.forEach(viewer -> viewer.send(frame));
    }
}
