package dev.stemcall.host.matchmaking;

import dev.stemcall.host.cluster.ClusterMembers;
import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The coordinator's part of {@code Host.join}: picks an area for each party, or a home for a new one. It learns a kind's areas
 * from all nodes when it is first asked, and again when a node goes. Belongs to the node's thread.
 */
final class SeatFinder implements ClusterMembers.Observer {
    private static final long RETRY_MILLIS = 20;
    private static final int MAX_TRIES = 250;

    /** A kind that this node has been asked about. */
    private static final class Listing {
        final SeatIndex index;
        final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
        int unansweredNodes;

        Listing(String kind) {
            this.index = new SeatIndex(kind);
        }
    }

    private final MatchContext context;
    private final NodeMessenger messenger;
    private final Map<String, Listing> byKind = new LinkedHashMap<>();
    private long lastReservation;

    SeatFinder(MatchContext context) {
        this.context = context;
        this.messenger = context.messenger();

        messenger.on(MatchMessage.FindSeats.class, (reply, request) -> find(reply, request, 0));
        messenger.on(
                MatchMessage.Listed.class,
                (from, news) -> listing(news.kind()).index.update(from.from(), news));
        messenger.on(
                MatchMessage.Unlisted.class,
                (from, news) -> listing(news.kind()).index.remove(news.name(), from.from()));
    }

    private Listing listing(String kind) {
        Listing listing = byKind.get(kind);
        if (listing == null) {
            listing = new Listing(kind);
            byKind.put(kind, listing);
            askAll(kind, listing);
        }
        return listing;
    }

    private void askAll(String kind, Listing listing) {
        Runnable answered = () -> context.thread().defer(() -> {
            listing.unansweredNodes--;
            while (listing.unansweredNodes == 0 && !listing.waiting.isEmpty()) {
                listing.waiting.remove().run();
            }
        });
        for (long node : messenger.roster().all()) {
            listing.unansweredNodes++;
            messenger.ask(
                    node,
                    new MatchMessage.Subscribe(kind),
                    NodeMessenger.NO_TIMEOUT,
                    ReplyCallback.of(answered, _ -> answered.run()));
        }
    }

    @Override
    public void met(long node) {
        byKind.keySet().forEach(kind -> messenger.tell(node, new MatchMessage.Subscribe(kind)));
    }

    /** Areas that it handed over may have been reported by their new homes before its own last word on them arrived. */
    @Override
    public void lost(long node) {
        byKind.forEach((kind, listing) -> {
            listing.index.removeAll(node);
            askAll(kind, listing);
        });
    }

    private void find(ReplyContext reply, MatchMessage.FindSeats request, int tries) {
        Listing listing = listing(request.kind());
        if (tries == MAX_TRIES || messenger.roster().takers().isEmpty()) {
            reply.failed(new Failure(Code.UNAVAILABLE, "no node could seat the players in a " + request.kind()));
        } else if (listing.unansweredNodes > 0) {
            listing.waiting.add(() -> find(reply, request, tries));
        } else {
            reserve(listing.index, reply, request, tries);
        }
    }

    private void reserve(SeatIndex index, ReplyContext reply, MatchMessage.FindSeats request, int tries) {
        SeatIndex.Entry current = index.find(request.current(), request.labels());
        int seats = request.players().size();
        SeatIndex.Entry found = current != null
                ? current
                : index.fullest(
                        request.labels(), request.capacity() == 0 ? Integer.MAX_VALUE : request.capacity() - seats);
        SeatIndex.Entry area = found != null ? found : newArea(index, reply.from(), request, tries);
        long home = area.home;
        long reservation = ++lastReservation;
        index.reserve(area, reservation, current == null ? seats : 0);
        Runnable again = () -> find(reply, request, tries + 1);
        Runnable retry = tries == 0
                ? () -> context.thread().defer(again)
                : () -> context.thread().realTime().after(RETRY_MILLIS, again);
        Message take = new MatchMessage.TakeSeats(
                request.kind(), area.name, request.labels(), found == null, request.players(), reservation);
        messenger.ask(
                home,
                take,
                NodeMessenger.NO_TIMEOUT,
                ReplyCallback.reading(
                        result -> {
                            index.release(area, reservation);
                            if (result.uint8() == 0) {
                                retry.run();
                            } else {
                                reply.replied(new WireReader(new WireWriter()
                                        .int64(area.id)
                                        .int64(home)
                                        .toBytes()));
                            }
                        },
                        failure -> {
                            index.release(area, reservation);
                            if (messenger.roster().isAlive(home)) {
                                reply.failed(failure);
                            } else {
                                retry.run();
                            }
                        }));
    }

    /** After a failed try it goes to the asking node, whose scripts are sure to declare the kind. */
    private SeatIndex.Entry newArea(SeatIndex index, long asker, MatchMessage.FindSeats request, int tries) {
        long home = tries > 0 && context.nodes().isRunning(asker)
                ? asker
                : context.nodes()
                        .place(
                                request.players().getFirst().home(),
                                Math.max(request.capacity(), request.players().size()));
        String name = AreaHandle.newMatchName(context.random());
        return index.update(home, new MatchMessage.Listed(request.kind(), name, request.labels(), false, 0, 0));
    }
}
