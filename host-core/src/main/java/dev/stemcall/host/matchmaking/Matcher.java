package dev.stemcall.host.matchmaking;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.cluster.MatchMessage.Entrant;
import dev.stemcall.host.cluster.MatchMessage.Waiting;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.world.Labels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The coordinator's part of the queues: collects what the players' homes report, and proposes matches. It forgets a ticket when
 * it proposes it, and hears of it again if that match is called off. Belongs to the node's thread.
 */
final class Matcher {
    /** Tickets that return together, from several nodes, get this long to arrive. Else the first few would make a small match. */
    private static final long REGROUP_MILLIS = 25;

    /** A ticket, and the members that have been reported. It has a candidate once that is all of them. */
    private static final class Entry {
        final Map<Long, Waiting> members = new HashMap<>(2);
        Waiting latest;
        long sinceMillis = Long.MAX_VALUE;

        @Nullable
        Candidate candidate;

        String pool = "";
        Cancellable timer = () -> {};

        Entry(Waiting first) {
            this.latest = first;
        }
    }

    private final MatchContext context;
    private final NodeMessenger messenger;
    private final PlayerMessenger homes;
    private final Map<Long, Entry> byTicket = new LinkedHashMap<>();
    private final Map<Long, Entry> byPlayer = new HashMap<>();
    private final Map<String, TicketPool> pools = new HashMap<>();
    private final List<Entry> returned = new ArrayList<>();
    private long arrivals;

    Matcher(MatchContext context, PlayerMessenger homes) {
        this.context = context;
        this.messenger = context.messenger();
        this.homes = homes;
        messenger.on(Waiting.class, (_, news) -> waiting(news));
        messenger.on(MatchMessage.Withdrawn.class, (_, news) -> forget(news.ticket()));
    }

    private void waiting(Waiting news) {
        MatchMessage.Ticket ticket = news.ticket();
        if (messenger.roster().isDraining()) {
            return;
        }
        Entry entry = byTicket.get(ticket.id());
        if (entry == null) {
            entry = new Entry(news);
            if (context.findAll(ticket.party()).size() < ticket.party().size()) {
                dissolve(entry, UnmatchReason.PARTY_CHANGED);
                return;
            }
            byTicket.put(ticket.id(), entry);
            for (Message.PlayerRef member : ticket.party()) {
                byPlayer.put(member.id(), entry);
            }
        }
        collect(entry, news);
    }

    private void collect(Entry entry, Waiting news) {
        unpool(entry);
        // A player who has moved is reported by two nodes, in either order.
        entry.members.merge(
                news.entrant().player().id(),
                news,
                (old, next) -> old.entrant().attempt() > next.entrant().attempt() ? old : next);
        entry.latest = news;
        entry.sinceMillis = Math.min(entry.sinceMillis, context.gameMillis() - news.waitedMillis());
        if (entry.members.size() < news.ticket().party().size()) {
            // The node that was handing the ticket out may have died.
            entry.timer = context.thread()
                    .realTime()
                    .after(2 * context.patienceMillis(), () -> dissolve(entry, UnmatchReason.UNAVAILABLE));
            return;
        }
        List<Waiting> party = news.ticket().party().stream()
                .map(member -> Objects.requireNonNull(entry.members.get(member.id())))
                .toList();
        entry.candidate = new Candidate(
                news.ticket().id(),
                party.stream().map(Waiting::entrant).toList(),
                party.stream()
                        .mapToDouble(member -> member.rating() / party.size())
                        .sum(),
                entry.sinceMillis,
                ++arrivals);
        entry.pool = news.rules() + Labels.key(news.ticket().labels());
        pools.computeIfAbsent(entry.pool, _ -> new TicketPool(news.rules())).add(entry.candidate);
        if (news.entrant().attempt() == 1) {
            search(entry);
        } else if (returned.add(entry) && returned.size() == 1) {
            context.thread().realTime().after(REGROUP_MILLIS, this::searchReturned);
        }
    }

    private void searchReturned() {
        List<Entry> entries = returned.stream()
                .sorted(Comparator.comparingLong(entry -> entry.sinceMillis))
                .toList();
        returned.clear();
        entries.forEach(this::search);
    }

    boolean isSettled() {
        return returned.isEmpty();
    }

    private void search(Entry entry) {
        while (entry.candidate != null && !messenger.roster().isDraining()) {
            entry.timer.cancel();
            long now = context.gameMillis();
            TicketPool.Result result =
                    Objects.requireNonNull(pools.get(entry.pool)).search(entry.candidate, now);
            if (result.teams().isEmpty()) {
                if (result.retryMillis() != TicketPool.NEVER) {
                    entry.timer = context.thread().gameTime().after(result.retryMillis() - now, () -> search(entry));
                }
                return;
            }
            propose(entry.latest, result.teams());
        }
    }

    private void propose(Waiting any, List<List<Candidate>> teams) {
        teams.forEach(team -> team.forEach(candidate -> forget(candidate.ticket())));
        MatchMessage.StartMatch match = new MatchMessage.StartMatch(
                any.rules().name(),
                any.rules().into(),
                any.ticket().labels(),
                teams.stream()
                        .map(team -> team.stream()
                                .flatMap(candidate -> candidate.party().stream())
                                .toList())
                        .toList());
        long playersNode = any.entrant().player().home();
        start(
                match,
                context.nodes().place(playersNode, teams.size() * any.rules().teamSize()),
                playersNode);
    }

    /** {@code fallback} is a node whose scripts are known to declare the queue. */
    private void start(MatchMessage.StartMatch match, long node, long fallback) {
        messenger.ask(
                node,
                match,
                NodeMessenger.NO_TIMEOUT,
                ReplyCallback.of(
                        () -> {},
                        _ -> context.thread().defer(() -> {
                            boolean refused = context.nodes().isRunning(node);
                            if (refused && node != fallback) {
                                start(match, fallback, fallback);
                            } else {
                                for (Entrant entrant : match.teams().stream()
                                        .flatMap(List::stream)
                                        .toList()) {
                                    homes.tell(entrant.player(), new MatchMessage.Release(entrant, refused));
                                }
                            }
                        })));
    }

    /** A player has left, or has been lost with its node, which then can't tell its party. */
    void gone(long player) {
        Entry entry = byPlayer.get(player);
        if (entry != null) {
            dissolve(entry, UnmatchReason.PARTY_CHANGED);
        }
    }

    private void dissolve(Entry entry, String reason) {
        MatchMessage.Ticket ticket = entry.latest.ticket();
        forget(ticket.id());
        ticket.party()
                .forEach(member -> homes.tell(member, new MatchMessage.Unmatch(member.id(), ticket.id(), reason)));
    }

    private void forget(long ticket) {
        Entry entry = byTicket.remove(ticket);
        if (entry != null) {
            unpool(entry);
            entry.latest.ticket().party().forEach(member -> byPlayer.remove(member.id(), entry));
        }
    }

    private void unpool(Entry entry) {
        Candidate candidate = entry.candidate;
        entry.timer.cancel();
        entry.candidate = null;
        if (candidate != null) {
            pools.computeIfPresent(entry.pool, (_, pool) -> {
                pool.remove(candidate);
                return pool.isEmpty() ? null : pool;
            });
        }
    }

    /** This node is shutting down, and the players' homes report to the next coordinator. */
    void clear() {
        List.copyOf(byTicket.keySet()).forEach(this::forget);
    }

    List<QueueStats> stats() {
        Map<String, QueueStats> byQueue = new TreeMap<>();
        for (Entry entry : byTicket.values()) {
            MatchMessage.Ticket ticket = entry.latest.ticket();
            byQueue.merge(
                    ticket.queue(),
                    new QueueStats(ticket.queue(), 1, ticket.party().size(), context.gameMillis() - entry.sinceMillis),
                    (a, b) -> new QueueStats(
                            a.name(),
                            a.tickets() + b.tickets(),
                            a.players() + b.players(),
                            Math.max(a.longestWaitMillis(), b.longestWaitMillis())));
        }
        return List.copyOf(byQueue.values());
    }
}
