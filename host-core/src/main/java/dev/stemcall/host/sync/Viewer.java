package dev.stemcall.host.sync;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.session.Session;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One client, as the replicator and the router write to it. While its link has room, everything goes straight to its session.
 * When state doesn't fit, a {@link Backlog} begins, and calls queue up behind it. Belongs to the node's thread.
 */
public final class Viewer implements Session.Source {
    /** What a viewer needs of the replicator. */
    interface Publisher {
        /** Sends an object's pending changes to everyone, now. */
        void publish(Replica replica);

        /** Sends the pending changes that this client can see. */
        void syncFor(PlayerReplica player);
    }

    /** A client that comes from another node gets so many objects anew without waiting for room on its link. */
    private static final int MAX_REFRESHED_AT_ONCE = 4096;

    public final PlayerReplica player;
    final ClientStream stream;
    private final ClientStream.Shared shared;
    private final Publisher publisher;

    /** Everything waits here until Welcome. */
    private @Nullable Backlog backlog = new Backlog();

    private long backlogTicket;

    /** Runs once the Confirm that waits in the backlog has been sent. */
    private final IdentityHashMap<Backlog.Frames, Runnable> afterConfirm = new IdentityHashMap<>(1);

    /** The objects that the client knows from another node, and has not been sent here yet. */
    private final Set<Replica> inherited = new LinkedHashSet<>(0);

    /** The latest {@link Delta#serial} that it was given, or doesn't need. */
    long deltaSerial;

    /** The latest send that reached it, so that a union reaches it once. */
    public long lastSend;

    Viewer(PlayerReplica player, Session session, ClientStream.Shared shared, Publisher publisher) {
        this.player = player;
        this.stream = new ClientStream(session, shared);
        this.shared = shared;
        this.publisher = publisher;
    }

    public Session session() {
        return stream.session;
    }

    /** Sends a call or an answer, behind the state that it may depend on. One for an object that it doesn't see is dropped. */
    public void send(FrameBuffer frames, @Nullable Replica addressed) {
        publisher.syncFor(player);
        if (addressed != null && !sees(addressed)) {
            return;
        } else if (backlog == null) {
            stream.session.send(frames, shared.journal.ticket());
            return;
        } else if (addressed != null && backlog.isAppearing(addressed)) {
            // The object may be gone by the time of the call, and the client must have met it.
            pin(addressed);
        }
        backlog.updateFallbacks(this::catchUpFrames);
        enqueue(frames, 0);
    }

    /**
     * Sends a Confirm. The client replays its later inputs on the controlled objects as they are then, so their values must
     * be exactly those of now. Returns false if it waits in the backlog; then {@code sent} runs once it has left.
     */
    public boolean confirm(int sequence, Set<Replica> controlled, boolean syncFirst, Runnable sent) {
        if (syncFirst) {
            publisher.syncFor(player);
        }
        for (Replica replica : controlled) {
            publisher.publish(replica);
            pin(replica);
            pinChanges(replica);
        }
        WireWriter out = shared.scratch.begin();
        int start = out.beginFrame(FrameKind.CONFIRM);
        out.varint(Integer.toUnsignedLong(sequence)).endFrame(start);
        if (backlog == null) {
            stream.session.send(shared.scratch, shared.journal.ticket());
            return true;
        }
        Backlog.Frames frames = Backlog.Frames.of(shared.scratch);
        afterConfirm.put(frames, sent);
        backlog.add(frames);
        backlogTicket = Math.max(backlogTicket, shared.journal.ticket());
        stream.session.requestFill();
        return false;
    }

    /** Whether the client has been shown the object, or is about to be. */
    public boolean sees(Replica replica) {
        return switch (replica) {
            case Scene scene -> scene.viewOf(player) != null;
            case EntityReplica entity -> entity.presence != null && sees(entity.presence);
            case PlayerReplica other ->
                other.equals(player) || scenesShowing(other).findAny().isPresent();
        };
    }

    private boolean sees(Presence presence) {
        AreaView view = presence.scene.viewOf(player);
        return view != null && view.sees(presence);
    }

    private Stream<Scene> scenesShowing(PlayerReplica other) {
        return other.memberships.stream().filter(this::sees).map(member -> member.scene);
    }

    /** Whether state can be written now. If not, there is a backlog from here on. */
    boolean isUpToDate() {
        if (backlog == null && !stream.isBatching() && !stream.session.hasRoomForState()) {
            beginBacklog();
        }
        return backlog == null;
    }

    void change(Replica replica, Delta delta, FrameBuffer entries) {
        if (entries.bytes().size() == 0) {
            return;
        } else if (delta.jump || !shared.encoder.fitsFrame(entries.bytes().size())) {
            beginBacklog();
        }
        if (isUpToDate()) {
            stream.batch().add(replica, entries);
        } else {
            markStale(replica, delta.since, delta.jump);
        }
    }

    void takePicked(NearbyChanges changes) {
        if (changes.pickedCount == 0) {
            return;
        } else if (isUpToDate()) {
            changes.takePicked(stream.batch());
        } else {
            changes.dropPicked(presence -> markStale(presence.replica, presence.changeSince, false));
        }
    }

    void markStale(Replica replica, long since, boolean jump) {

        if (!stream.session.hasEnded()) {
            beginBacklog().addStale(replica, since, jump);
        }
    }

    private Backlog beginBacklog() {
        if (backlog == null) {
            stream.sendBatch();
            backlog = new Backlog();
            stream.session.requestFill();
        }
        return backlog;
    }

    /** The view's bit is set already. */
    void show(Presence presence) {
        if (!(presence instanceof Member member) || !isKnownApartFrom(member)) {
            appear(presence.replica);
        } else if (backlog != null && backlog.isAppearing(member.player)) {
            reappearLater(member.player);
        } else {
            WorldEncoder.member(member.scene.id, member.player.id, true, shared.scratch.begin());
            write(0);
        }
    }

    /** Whether the client knows the object from another scene, or because it is its own player. */
    boolean knewAlready(Presence presence) {
        return presence instanceof Member member && isKnownApartFrom(member);
    }

    private boolean isKnownApartFrom(Member member) {
        return member.player.equals(player)
                || (member.player.memberships.size() > 1
                        && scenesShowing(member.player).anyMatch(scene -> !scene.equals(member.scene)));
    }

    /** The view's bit is clear already. */
    void hide(Presence presence) {
        Replica replica = presence.replica;
        boolean known = backlog == null || !backlog.isAppearing(replica) || inherited.contains(replica);
        if (presence instanceof Member member) {
            boolean stays = isKnownApartFrom(member);
            if (known && !(stays && member.player.equals(player) && member.scene.viewOf(player) == null)) {
                WorldEncoder.member(member.scene.id, member.player.id, false, shared.scratch.begin());
                write(0);
            }
            if (stays) {
                return;
            }
        }
        vanish(replica);
    }

    void vanish(Replica replica) {
        if (backlog != null && backlog.isAppearing(replica)) {
            backlog.replaceAppear(replica, Backlog.Frames.NONE);
            if (!inherited.remove(replica)) {
                return;
            }
        } else {
            replaceChanges(replica, stale -> stale.fallback);
        }
        shared.scratch.begin().int64Frame(FrameKind.VANISH, replica.id);
        write(0);
    }

    private void appear(Replica replica) {
        if (replica.dirty || !stream.session.hasRoomForState()) {
            beginBacklog();
        }
        if (isUpToDate()) {
            encodeAppear(replica, true);
            write(replica.ticket);
        } else if (!stream.session.hasEnded()) {
            beginBacklog().addAppear(replica);
            backlogTicket = Math.max(backlogTicket, shared.journal.ticket());
        }
    }

    /** Its Appear names areas that come later in the backlog. */
    private void reappearLater(Replica replica) {
        Backlog waiting = beginBacklog();
        waiting.replaceAppear(replica, Backlog.Frames.NONE);
        waiting.addAppear(replica);
    }

    /** Sends an Appear now, whether or not the client has the object. It must have no pending changes. */
    void refresh(Replica replica) {
        if (backlog == null || !backlog.isAppearing(replica)) {
            encodeAppear(replica, backlog == null);
            write(replica.ticket);
        }
    }

    /** An entity that stays in sight has a new area or owner. */
    void place(EntityReplica entity) {
        if (backlog != null && backlog.isAppearing(entity)) {
            reappearLater(entity);
        } else {
            WorldEncoder.place(entity, shared.scratch.begin());
            write(0);
        }
    }

    /** Encodes what waits of an object now, as it is about to end, or to change in a way that the wait couldn't follow. */
    void pinChanges(Replica replica) {
        if (inherited.contains(replica)) {
            pin(replica);
        }
        replaceChanges(replica, this::catchUpFrames);
    }

    private void replaceChanges(Replica replica, Function<Backlog.Stale, Backlog.Frames> replacement) {
        Backlog.Stale stale = backlog == null ? null : backlog.stale(replica);
        if (backlog != null && stale != null) {
            backlogTicket = Math.max(backlogTicket, replica.ticket);
            backlog.replace(stale, replacement.apply(stale));
        }
    }

    private Backlog.Frames catchUpFrames(Backlog.Stale stale) {
        encodeCatchUp(stale);
        return Backlog.Frames.of(shared.scratch);
    }

    void pinAllChanges() {
        if (backlog != null) {
            backlog.staleReplicas().forEach(this::pinChanges);
        }
    }

    private void pin(Replica replica) {
        if (backlog != null && backlog.isAppearing(replica)) {
            encodeAppear(replica, false);
            backlogTicket = Math.max(backlogTicket, replica.ticket);
            backlog.replaceAppear(replica, Backlog.Frames.of(shared.scratch));
        }
    }

    private void encodeAppear(Replica replica, boolean sentAtOnce) {
        WireWriter out = shared.scratch.begin();
        stream.writeKind(replica.table(), sentAtOnce, out);
        shared.encoder.appear(replica, player.equals(replica.owner()), shared.scratch);
        if (replica instanceof PlayerReplica other && !other.equals(player)) {
            scenesShowing(other).forEach(scene -> WorldEncoder.member(scene.id, other.id, true, out));
        }
        if (!inherited.isEmpty()) {
            inherited.remove(replica);
        }
    }

    private void encodeCatchUp(Backlog.Stale stale) {
        WireWriter out = shared.scratch.begin();
        if (stale.jump) {
            out.int64Frame(FrameKind.JUMP, stale.replica.id);
        }
        shared.encoder.catchUp(stale.replica, stale.since, player.equals(stale.replica.owner()), shared.scratch);
    }

    /** Sends the scratch buffer, in its turn. */
    private void write(long ticket) {
        if (backlog == null) {
            stream.sendState(shared.scratch, Math.max(ticket, shared.journal.ticket()));
        } else {
            enqueue(shared.scratch, ticket);
        }
    }

    private void enqueue(FrameBuffer frames, long ticket) {
        if (!stream.session.hasEnded()) {
            beginBacklog().add(Backlog.Frames.of(frames));
            backlogTicket = Math.max(backlogTicket, Math.max(ticket, shared.journal.ticket()));
            stream.session.requestFill();
        }
    }

    /** Sends the player's own Appear, which must be the first frame after Welcome, and then what has waited for that. */
    public void start() {
        publisher.publish(player);
        beginBacklog();
        replaceChanges(player, _ -> Backlog.Frames.NONE);
        shared.tick();
        encodeAppear(player, true);
        stream.sendState(shared.scratch, Math.max(backlogTicket, player.ticket));
        stream.session.requestFill();
    }

    @Override
    public long waitingBytes() {
        return backlog == null ? 0 : backlog.bytes();
    }

    @Override
    public void discard() {
        backlog = backlog == null ? null : new Backlog();
    }

    @Override
    public boolean fill(boolean everything) {
        if (backlog != null) {
            shared.tick();
        }
        while (backlog != null && (everything || stream.session.hasRoomForState())) {
            Backlog waiting = backlog;
            Object entry = waiting.peek();
            Replica replica =
                    entry instanceof Backlog.Stale stale ? stale.replica : entry instanceof Replica own ? own : null;
            if (entry == null) {
                backlog = null;
            } else if (replica != null && replica.dirty) {
                // This may change the backlog, or take the object out of sight.
                publisher.publish(replica);
            } else {
                waiting.pop();
                encode(entry);
                stream.sendState(shared.scratch, Math.max(backlogTicket, replica == null ? 0 : replica.ticket));
            }
        }
        return backlog == null;
    }

    private void encode(Object entry) {
        switch (entry) {
            case Backlog.Stale stale -> encodeCatchUp(stale);
            case Backlog.Frames frames -> {
                shared.scratch.begin().bytes(frames.bytes());
                if (frames.hstrings() != null) {
                    shared.scratch.hstrings().or(frames.hstrings());
                }
                if (!afterConfirm.isEmpty() && afterConfirm.containsKey(frames)) {
                    afterConfirm.remove(frames).run();
                }
            }
            default -> encodeAppear((Replica) entry, true);
        }
    }

    /** What the client will know once it has read everything, for a node that takes its session over. */
    public ClientKnowledge knowledge() {
        List<ClientKnowledge.InArea> areas = new ArrayList<>();
        for (Member own : player.memberships) {
            List<Presence> seen = Objects.requireNonNull(own.view).allSeen();
            areas.add(new ClientKnowledge.InArea(own.scene.id, idsOf(seen, true), idsOf(seen, false)));
        }
        return new ClientKnowledge(areas);
    }

    private static List<Long> idsOf(List<Presence> seen, boolean players) {
        return seen.stream()
                .filter(presence -> presence instanceof Member == players)
                .map(presence -> presence.replica.id)
                .toList();
    }

    /** Takes from the client what it knew at another node, and doesn't see here. Everything else is in the backlog. */
    void inherit(ClientKnowledge before) {
        Set<Long> known = before.ids();
        for (Member own : player.memberships) {
            Objects.requireNonNull(own.view).allSeen().stream()
                    .map(presence -> presence.replica)
                    .filter(replica ->
                            known.contains(replica.id) && beginBacklog().isAppearing(replica))
                    .forEach(inherited::add);
        }
        inherited.stream().limit(MAX_REFRESHED_AT_ONCE).toList().forEach(this::pin);
        before.writeRemovals(knowledge(), player.id, shared.scratch.begin());
        write(0);
    }
}
