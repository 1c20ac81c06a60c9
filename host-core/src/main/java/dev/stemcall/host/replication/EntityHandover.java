package dev.stemcall.host.replication;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.state.PropertyCodec;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Moves an entity to an area on another node. The sender freezes it and offers it; the receiver keeps it unused until the
 * sender commits or dies; the sender takes it back only if the receiver declines or dies. So whichever node dies when, the
 * entity is never alive on both, and only the death of the node that has it can lose it.
 */
final class EntityHandover {
    private static final long RETRY_MILLIS = 200;

    private record Kept(long from, AreaHandle area, Message.EntitySnapshot snapshot) {}

    private final World world;
    private final NodeMessenger messenger;
    private final AreaCopies copies;
    private final PropertyCodec codec;
    private final ObjectLoader loader;
    private final TimerQueue time;
    private final Map<Long, Kept> kept = new LinkedHashMap<>();
    private final Set<EntityState> offered = new HashSet<>();

    EntityHandover(
            World world,
            NodeMessenger messenger,
            AreaCopies copies,
            PropertyCodec codec,
            ObjectLoader loader,
            TimerQueue time) {
        this.time = time;
        this.loader = loader;
        this.codec = codec;
        this.world = world;
        this.messenger = messenger;
        this.copies = copies;
        messenger.on(Message.Offer.class, this::consider);
        messenger.on(Message.Commit.class, (context, commit) -> {
            take(commit.entity());
            context.done();
        });
        messenger.on(Message.Recover.class, this::load);
    }

    boolean isIdle() {
        return offered.isEmpty() && kept.isEmpty();
    }

    /** Whether a saved entity is on its way into or out of the area. Loading that area now could miss it, or double it. */
    boolean involves(long area) {
        return offered.stream()
                        .anyMatch(entity ->
                                entity.saved() != null && entity.area().id() == area)
                || kept.values().stream()
                        .anyMatch(entity -> entity.snapshot().saved().length > 0
                                && entity.area().id() == area);
    }

    void offer(EntityState entity, AreaHandle to, CompletableFuture<@Nullable Void> done) {
        long home = to.home();
        if (!messenger.hasRoom(home)) {
            done.completeExceptionally(
                    new Failure(Code.UNAVAILABLE, "the home of " + to + " is not keeping up with its messages"));
            return;
        }
        world.entities().freeze(entity);
        offered.add(entity);
        Message offer =
                new Message.Offer(entity.area().id(), to.id(), copies.snapshot(entity, entity.moves() + 1, true));
        messenger.ask(
                home,
                offer,
                NodeMessenger.NO_TIMEOUT,
                ReplyCallback.of(
                        () -> {
                            offered.remove(entity);
                            AreaHandle from = entity.area();
                            loader.moveAway(entity, to);
                            long saved = entity.declaration().persist()
                                    ? world.journal().gate().lastTicket()
                                    : 0;
                            messenger.holdUntil(saved, List.of(home));
                            commit(entity, to, home, saved);
                            world.entities().leave(entity, to);
                            copies.moved(entity, from, to);
                            world.entities().thaw(entity);
                            world.journal().gate().whenOpen(saved, () -> done.complete(null));
                        },
                        failure -> {
                            offered.remove(entity);
                            world.entities().thaw(entity);
                            done.completeExceptionally(new Failure(
                                    failure.code() == Code.NOT_FOUND ? Code.NOT_FOUND : Code.UNAVAILABLE,
                                    entity + " stays where it is: " + failure.reason()));
                        }));
    }

    /** If the receiver dies, the area's next home may load it before the entity's rows have moved. */
    private void commit(EntityState entity, AreaHandle to, long home, long ticket) {
        messenger.ask(
                home,
                new Message.Commit(entity.id()),
                NodeMessenger.NO_TIMEOUT,
                entity.declaration().persist()
                        ? ReplyCallback.of(
                                () -> {}, _ -> world.journal().gate().whenOpen(ticket, () -> recover(to, entity.id())))
                        : null);
    }

    private void recover(AreaHandle handle, long entity) {
        time.after(RETRY_MILLIS, () -> {
            AreaHandle area = world.areas().find(handle.id());
            // An area that is not open finds the entity when it opens.
            if (area != null && area.exists()) {
                area.whenSettled(() -> messenger.ask(
                        area.home(),
                        new Message.Recover(area.id(), entity),
                        NodeMessenger.NO_TIMEOUT,
                        ReplyCallback.of(() -> {}, _ -> recover(area, entity))));
            }
        });
    }

    private void load(ReplyContext context, Message.Recover request) {
        Failure notNow = new Failure(Code.UNAVAILABLE, "the area is not ready at this node");
        if (!(world.directory().find(request.area()) instanceof AreaHandle area)
                || !area.isLocal()
                || !area.isReady()) {
            throw notNow;
        }
        loader.loadEntity(area, request.entity(), () -> kept.containsKey(request.entity()), settled -> {
            if (settled) {
                context.done();
            } else {
                context.failed(notNow);
            }
        });
    }

    private void consider(ReplyContext context, Message.Offer offer) {
        AreaHandle area = world.areas().find(offer.area());
        if (area == null) {
            throw new Failure(Code.NOT_FOUND, "the area has been destroyed");
        }
        Message.EntitySnapshot snapshot = offer.entity();
        area.whenReady(() -> {
            if (!area.exists() || !area.isLocal() || messenger.roster().isDraining()) {
                context.failed(
                        new Failure(area.exists() ? Code.UNAVAILABLE : Code.NOT_FOUND, area + " is leaving its node"));
            } else if (!world.kinds().declares(snapshot.kind(), Family.ENTITY)
                    || !codec.apply(
                            snapshot.properties(),
                            world.entities()
                                    .handle(snapshot.id(), snapshot.kind(), area)
                                    .properties())) {
                context.failed(new Failure(
                        Code.UNAVAILABLE,
                        "the scripts at the home of " + area + " declare its kind or properties differently"));
            } else {
                kept.put(snapshot.id(), new Kept(context.from(), area, snapshot));
                pointBack(snapshot, offer.from());
                context.done();
                if (!messenger.roster().isAlive(context.from())) {
                    inherit(Objects.requireNonNull(kept.get(snapshot.id())));
                }
            }
        });
    }

    /** A third node's call may overtake the commit. It then goes round by the sender, and comes back behind the commit. */
    private void pointBack(Message.EntitySnapshot snapshot, long fromArea) {
        if (world.directory().find(fromArea) instanceof AreaHandle from) {
            EntityState entity = copies.handle(snapshot, from);
            if (!entity.isListed()) {
                world.entities().leave(entity, from);
            }
        }
    }

    /** If the area has been destroyed meanwhile, the entity went with it. */
    private void take(long id) {
        Kept entity = kept.remove(id);
        if (entity != null && entity.area().exists() && entity.area().isLocal()) {
            copies.place(entity.snapshot(), entity.area());
        }
    }

    void lost(long node) {
        List.copyOf(kept.values()).stream()
                .filter(entity -> entity.from() == node)
                .forEach(this::inherit);
    }

    /** The sender has died. A saved entity is wherever the database has it. */
    private void inherit(Kept entity) {
        long id = entity.snapshot().id();
        if (entity.snapshot().saved().length == 0) {
            take(id);
        } else {
            kept.remove(id);
            recover(entity.area(), id);
        }
    }
}
