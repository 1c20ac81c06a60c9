package dev.stemcall.host.matchmaking;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.AreaListing;
import dev.stemcall.host.api.MatchQueue;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Puts one node's matchmaking together, and leads operations and events to its parts. Belongs to the node's thread. */
public final class Matchmaking {
    private final ScriptThread thread;
    private final Queues queues = new Queues();
    private final Parties parties;
    private final PlayerMessenger homes;
    private final Joins joins;
    private final AreaLists lists;
    private final SeatKeeper keeper;
    private final Tickets tickets;
    private final Matcher matcher;
    private final MatchStarter starter;

    /** {@code resolver} gives this node's handle for a player that a message names. */
    public Matchmaking(
            World world,
            ScriptThread thread,
            NodeMessenger messenger,
            Function<Message.PlayerRef, @Nullable PlayerState> resolver,
            MatchHooks hooks,
            Settings settings,
            RandomGenerator random) {
        MatchContext context = new MatchContext(
                world,
                thread,
                messenger,
                new MatchNodes(messenger.roster()),
                resolver,
                random,
                Message.forwardingMillis(settings.timeouts()));
        MatchAreas areas = new MatchAreas(
                world, thread, messenger.roster(), settings.limits().maxAreas());
        this.thread = thread;
        this.parties = new Parties(context);
        this.homes = new PlayerMessenger(context);
        this.joins = new Joins(context, parties);
        this.lists = new AreaLists(context);
        this.keeper = new SeatKeeper(context, areas);
        this.tickets = new Tickets(
                context, queues, homes, (player, reason) -> thread.defer(() -> hooks.unmatched(player, reason)));
        this.matcher = new Matcher(context, homes);
        this.starter = new MatchStarter(context, areas, tickets, homes, hooks);
        messenger.roster().observe(new SeatFinder(context));
    }

    public CompletableFuture<Area> join(String kind, List<Player> players, Map<String, String> labels) {
        return joins.join(kind, players, labels);
    }

    public CompletableFuture<List<AreaListing>> listAreas(String kind, Map<String, String> labels) {
        return lists.list(kind, labels);
    }

    /** Throws unless these declarations have the queue. Any thread. */
    public MatchQueue queue(String name, Contract declarations) {
        Queues.require(declarations.queues(), name);
        return new QueueHandle(name, queues, parties, homes);
    }

    /** The queues that have tickets. Only the coordinating node has any. */
    public List<QueueStats> queueStats() {
        return matcher.stats();
    }

    /** Whether nothing is about to happen without a message or the scripts' clock. */
    public boolean isSettled() {
        return matcher.isSettled();
    }

    /** This node has new scripts. */
    public void adopt(Contract contract) {
        if (queues.adopt(contract)) {
            thread.defer(tickets::redeclared);
        }
    }

    /** An area's seats, labels, lock or state have changed. */
    public void changed(AreaHandle area) {
        keeper.changed(area);
        starter.changed(area);
    }

    /** The player's {@code enterArea} hooks have ended. */
    public void entered(AreaHandle area, PlayerState player) {
        starter.entered(area, player);
    }

    /** One of this node's players has begun to leave, or any node's player is gone. */
    public void leaving(PlayerState player) {
        tickets.leaving(player);
        matcher.gone(player.id());
    }

    /** Takes the ticket, if any, off a player who is moving to another node. */
    public List<MatchMessage.HeldTicket> export(PlayerState player) {
        return tickets.export(player);
    }

    public void restore(PlayerState player, List<MatchMessage.HeldTicket> held) {
        held.forEach(ticket -> tickets.restore(player, ticket));
    }

    /** This node has begun to shut down. */
    public void drain() {
        matcher.clear();
        starter.callOffAll();
    }
}
