package dev.stemcall.host.routing;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.OpenRequests;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.sync.EntityReplica;
import dev.stemcall.host.sync.Replica;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.sync.Scene;
import dev.stemcall.host.sync.Viewer;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.Move;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.Recipients;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes committed calls to clients, on whichever node they are: one message for each node that has some of them. The cost is in
 * proportion to the receivers. Belongs to the node's thread.
 */
public final class ClientSender {
    private final Directory directory;
    private final Replicator replicator;
    private final Payloads payloads;
    private final NodeMessenger messenger;
    private final int maxOpenRequests;
    private long lastSend;

    public ClientSender(
            Directory directory,
            Replicator replicator,
            Payloads payloads,
            NodeMessenger messenger,
            Settings.Limits limits) {
        this.directory = directory;
        this.replicator = replicator;
        this.payloads = payloads;
        this.messenger = messenger;
        this.maxOpenRequests = limits.maxOpenRequests();
        messenger.on(Message.Deliver.class, (context, delivery) -> receive(context.from(), delivery));
        messenger.on(Message.AskClient.class, this::receive);
    }

    /** Throws Unavailable if a node with some of the recipients is not keeping up. */
    void reserve(Recipients to, int bytes) {
        if (!messenger.others().isEmpty()) {
            nodesOf(to).forEach(node -> messenger.reserve(node, bytes));
        }
    }

    /** {@code mustSee} is the object that a receiver has to see, if there is one. */
    void deliver(Recipients to, @Nullable WorldObject mustSee, FrameBuffer frames) {
        Collection<Long> nodes = messenger.others().isEmpty() ? List.of() : nodesOf(to);
        if (!nodes.isEmpty()) {
            replicator.syncAll();
            messenger.tell(
                    nodes,
                    new Message.Deliver(
                            to.scope().name(),
                            ids(to.objects()),
                            ids(to.excluded()),
                            mustSee == null ? 0 : mustSee.id(),
                            textsOf(frames),
                            frames.bytes().toBytes()));
        }
        deliverHere(messenger.self(), to.scope(), to.objects(), to.excluded(), mustSee, frames);
    }

    /** The other nodes that may have recipients: all of them, where this node can't tell. */
    private Collection<Long> nodesOf(Recipients to) {
        Set<Long> nodes = new TreeSet<>();
        boolean nearby = to.scope() == Recipients.Scope.NEARBY;
        for (WorldObject object : to.objects()) {
            if (object instanceof AreaHandle area ? area.isLocating() : nearby && object.home() != messenger.self()) {
                return messenger.others();
            } else if (object instanceof AreaHandle area) {
                nodes.addAll(area.nodes());
                nodes.addAll(area.expectedNodes());
            } else if (object instanceof PlayerState player && nearby) {
                player.memberOf().stream()
                        .filter(area -> area.declaration().visible())
                        .forEach(area -> nodes.addAll(area.nodes()));
            } else {
                nodes.add(object.home());
            }
        }
        nodes.remove(messenger.self());
        return to.scope() == Recipients.Scope.EVERYONE ? messenger.others() : nodes;
    }

    /** A player who is changing home gets the call at the home that the sender knew; see {@link Move}. */
    private void deliverHere(
            long sender,
            Recipients.Scope scope,
            List<? extends WorldObject> objects,
            List<PlayerState> excluded,
            @Nullable WorldObject mustSee,
            FrameBuffer frames) {
        long number = ++lastSend;
        excluded.forEach(player -> skip(player, number));
        for (PlayerState player : directory.moving()) {
            Move move = Objects.requireNonNull(player.move());
            if (!move.hasSwitched(sender)) {
                continue;
            }
            skip(player, number);
            if (move.to() == messenger.self() && !excluded.contains(player) && mayReach(scope, objects, player, move)) {
                List<String> texts = textsOf(frames);
                byte[] bytes = frames.bytes().toBytes();
                player.whenReady(() -> Optional.ofNullable(player.replica().viewer())
                        .ifPresent(viewer -> send(scope, objects, mustSee, buffer(texts, bytes), ++lastSend, viewer)));
            }
        }
        send(scope, objects, mustSee, frames, number, null);
    }

    private static boolean mayReach(
            Recipients.Scope scope, List<? extends WorldObject> objects, PlayerState player, Move move) {
        return scope != Recipients.Scope.UNION
                || objects.stream()
                        .anyMatch(object -> object.equals(player)
                                || move.areas().contains(object.id())
                                || (object instanceof AreaHandle area
                                        && player.memberOf().contains(area)));
    }

    private static void skip(PlayerState player, long number) {
        Viewer viewer = player.replica().viewer();
        if (viewer != null) {
            viewer.lastSend = number;
        }
    }

    /** To the recipients that don't have this number yet, or to just one of them. */
    private void send(
            Recipients.Scope scope,
            List<? extends WorldObject> objects,
            @Nullable WorldObject mustSee,
            FrameBuffer frames,
            long number,
            @Nullable Viewer only) {
        Replica addressed = mustSee == null ? null : mustSee.replica();
        Consumer<Viewer> send = viewer -> {
            if (viewer.lastSend != number && (only == null || only.equals(viewer))) {
                viewer.lastSend = number;
                viewer.send(frames, addressed);
            }
        };
        if (scope == Recipients.Scope.EVERYONE) {
            replicator.viewers().forEach(send);
        }
        for (WorldObject object : objects) {
            if (object instanceof AreaHandle area && addressed instanceof EntityReplica entity) {
                replicator.sync(area.replica());
                sendToAll(action -> Scene.forEachViewer(entity, action), send);
            } else if (object instanceof AreaHandle area) {
                area.replica().forEachViewer(send);
            } else if (object instanceof PlayerState player && scope == Recipients.Scope.NEARBY) {
                replicator.sync(player.replica());
                sendToAll(player.replica()::forEachViewer, send);
            } else if (object instanceof PlayerState player) {
                Optional.ofNullable(player.replica().viewer()).ifPresent(send);
            }
        }
    }

    /** Sending may sync a scene, which changes who watches what, so the viewers are listed first. */
    private static void sendToAll(Consumer<Consumer<Viewer>> viewers, Consumer<Viewer> send) {
        List<Viewer> listed = new ArrayList<>();
        viewers.accept(listed::add);
        listed.forEach(send);
    }

    private void receive(long sender, Message.Deliver delivery) {
        WorldObject mustSee = directory.find(delivery.mustSee());
        if (mustSee != null || delivery.mustSee() == 0) {
            FrameBuffer frames = buffer(delivery.texts(), delivery.frames());
            deliverHere(
                    sender,
                    Recipients.Scope.valueOf(delivery.scope()),
                    known(delivery.objects(), WorldObject.class),
                    known(delivery.excluded(), PlayerState.class),
                    mustSee,
                    frames);
            payloads.release(frames);
        }
    }

    /** Asks a client; {@code arguments} holds the payload alone. Throws a {@code Failure} if the request can't start. */
    void ask(
            PlayerState player,
            int callId,
            @Nullable WorldObject addressed,
            FrameBuffer arguments,
            long timeoutMillis,
            ReplyCallback answer) {
        if (player.home() != messenger.self()) {
            messenger.requireRoom(player.home());
            replicator.syncAll();
            long object = addressed == null ? 0 : addressed.id();
            Message request = new Message.AskClient(
                    player.id(),
                    callId,
                    object,
                    timeoutMillis,
                    textsOf(arguments),
                    arguments.bytes().toBytes());
            messenger.ask(player.home(), request, timeoutMillis, answer);
        } else {
            askHere(player, callId, addressed, arguments, timeoutMillis, answer);
        }
    }

    private void askHere(
            PlayerState player,
            int callId,
            @Nullable WorldObject addressed,
            FrameBuffer arguments,
            long timeoutMillis,
            ReplyCallback answer) {
        Viewer viewer = player.replica().viewer();
        if (!player.isReady()) {
            FrameBuffer kept = buffer(textsOf(arguments), arguments.bytes().toBytes());
            player.whenReady(() -> {
                try {
                    askHere(player, callId, addressed, kept, timeoutMillis, answer);
                } catch (Failure failure) {
                    answer.failed(failure);
                }
            });
            return;
        } else if (viewer == null || viewer.session().hasEnded()) {
            throw left();
        }
        replicator.sync(player.replica());
        if (addressed != null && !viewer.sees(addressed.replica())) {
            throw unseen();
        }
        OpenRequests requests = viewer.session().requests();
        requireFewerOpen(requests.size());
        int ticket = requests.nextTicket();
        requests.add(ticket, timeoutMillis, answer);
        FrameBuffer frame = payloads.borrow();
        int start = frame.bytes().beginFrame(FrameKind.REQUEST);
        frame.bytes().int32(callId).int32(ticket);
        if (addressed != null) {
            frame.bytes().int64(addressed.id());
        }
        frame.append(arguments);
        frame.bytes().endFrame(start);
        viewer.send(frame, addressed == null ? null : addressed.replica());
        payloads.release(frame);
    }

    void requireFewerOpen(int openRequests) {
        if (openRequests >= maxOpenRequests) {
            throw new Failure(
                    Code.UNAVAILABLE,
                    "the receiver already has " + maxOpenRequests + " unanswered requests (limits.max_open_requests)");
        }
    }

    private void receive(ReplyContext context, Message.AskClient request) {
        WorldObject addressed = directory.find(request.object());
        if (!(directory.find(request.player()) instanceof PlayerState player)
                || (!player.isLocal() && player.isReady())) {
            throw left();
        } else if (addressed == null && request.object() != 0) {
            throw unseen();
        }
        FrameBuffer arguments = buffer(request.texts(), request.payload());
        askHere(player, request.callId(), addressed, arguments, request.timeoutMillis(), context);
        payloads.release(arguments);
    }

    static Failure left() {
        return new Failure(Code.UNAVAILABLE, "there is no such player any more");
    }

    private static Failure unseen() {
        return new Failure(Code.NOT_FOUND, "the call's target is not visible to the player");
    }

    private static List<Long> ids(List<? extends WorldObject> objects) {
        return objects.stream().map(WorldObject::id).toList();
    }

    private <T extends WorldObject> List<T> known(List<Long> ids, Class<T> type) {
        return ids.stream().flatMap(id -> directory.find(id, type).stream()).toList();
    }

    private List<String> textsOf(FrameBuffer frames) {
        return frames.hstrings().isEmpty()
                ? List.of()
                : frames.hstrings().stream()
                        .mapToObj(payloads.hstrings()::textAt)
                        .toList();
    }

    private FrameBuffer buffer(List<String> texts, byte[] bytes) {
        FrameBuffer out = payloads.borrow();
        out.bytes().bytes(bytes);
        texts.forEach(text -> out.hstrings().set(payloads.hstrings().learn(text)));
        return out;
    }
}
