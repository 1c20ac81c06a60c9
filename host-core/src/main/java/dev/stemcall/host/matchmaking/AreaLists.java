package dev.stemcall.host.matchmaking;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.api.AreaListing;
import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Labels;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** {@code Host.listAreas}. It asks every node, so it shows all that was done before it. Belongs to the node's thread. */
final class AreaLists {
    private final MatchContext context;
    private final NodeMessenger messenger;

    AreaLists(MatchContext context) {
        this.context = context;
        this.messenger = context.messenger();
        messenger.on(MatchMessage.ListAreas.class, this::answer);
    }

    CompletableFuture<List<AreaListing>> list(String kind, Map<String, String> labels) {
        context.world().kinds().require(kind, Family.AREA);
        Message request = new MatchMessage.ListAreas(kind, Labels.checked(labels));
        return context.thread().journal().promise(done -> {
            Map<Long, AreaListing> found = new HashMap<>();
            Set<Long> awaited = new HashSet<>(messenger.roster().all());
            for (long node : messenger.roster().all()) {
                Runnable heard = () -> {
                    if (awaited.remove(node) && awaited.isEmpty()) {
                        done.complete(found.values().stream()
                                .sorted(Comparator.comparing(
                                        listing -> listing.area().name()))
                                .toList());
                    }
                };
                messenger.ask(
                        node,
                        request,
                        NodeMessenger.NO_TIMEOUT,
                        ReplyCallback.reading(
                                result -> {
                                    read(result, found);
                                    heard.run();
                                },
                                _ -> heard.run()));
            }
        });
    }

    /** A home's news of its areas' labels and locks arrives before its answer does. */
    private void read(WireReader result, Map<Long, AreaListing> found) {
        while (result.remaining() > 0) {
            long id = result.int64();
            int seats = result.int32();
            context.world()
                    .directory()
                    .find(id, AreaHandle.class)
                    .ifPresent(area -> found.put(id, new AreaListing(area, area.labels(), seats, area.locked())));
        }
    }

    private void answer(ReplyContext reply, MatchMessage.ListAreas request) {
        WireWriter out = new WireWriter();
        for (AreaHandle area : context.world().directory().areas()) {
            if (area.kind().equals(request.kind())
                    && area.labels().entrySet().containsAll(request.labels().entrySet())) {
                out.int64(area.id()).int32(area.seats());
            }
        }
        reply.replied(new WireReader(out.toBytes()));
    }
}
