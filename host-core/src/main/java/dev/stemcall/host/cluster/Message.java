package dev.stemcall.host.cluster;

import dev.stemcall.host.session.SessionState;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.sync.ClientKnowledge;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one node says to another. Bytes named {@code properties} are those of {@code PropertyCodec}. A message
 * that is asked gets its answer as {@link Replied} or {@link Failed}.
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are sent, never compared.
public sealed interface Message {
    /** How often a call may follow its object. After a crash, nodes may each think that an entity went to the other. */
    int MAX_HOPS = 64;

    /** How long a node waits that only passes a call on: until its handler must have ended one way or another. */
    static long forwardingMillis(Settings.Timeouts timeouts) {
        return timeouts.asyncMs() + timeouts.requestMs();
    }

    /** Names a player, also to a node that hasn't heard of it yet. An id of 0 is nobody. */
    record PlayerRef(long id, long home, long moves, String account, List<String> roles) {
        public static final PlayerRef NOBODY = new PlayerRef(0, 0, 0, "", List.of());
    }

    /** An entity as it travels. {@code moves} counts its changes of area, so that the latest news of it can be told. */
    record EntitySnapshot(
            long id,
            String kind,
            PlayerRef owner,
            long moves,
            Visibility visibility,
            byte[] properties,
            byte[] saved) {}

    /** An entity's {@code visibleTo}. */
    record Visibility(boolean limited, List<Long> players) {
        public static Visibility of(@Nullable Set<Long> ids) {
            return new Visibility(
                    ids != null, ids == null ? List.of() : ids.stream().sorted().toList());
        }

        public @Nullable List<Long> ids() {
            return limited ? players : null;
        }
    }

    /** The messages of matchmaking, which have a file of their own. */
    sealed interface Matchmaking extends Message permits MatchMessage {}

    /** The result of a request. */
    record Replied(int ticket, byte[] result) implements Message {}

    /** The failure of a request. */
    record Failed(int ticket, int code, String reason) implements Message {}

    /** Asks for nothing: the answer shows that everything before it has been handled. */
    record Ping() implements Message {}

    /** The sender is shutting down, and takes no more areas. */
    record Draining() implements Message {}

    /** The sender has given up its lease. */
    record Bye() implements Message {}

    /** Hstrings that the sender knows. They come before any message that uses them. */
    record Texts(List<String> texts) implements Message {}

    /** A player has arrived at the sender, or changed its state. */
    record Present(PlayerRef who, boolean online, boolean departing) implements Message {}

    /** A player has left the sender. */
    record Gone(long player) implements Message {}

    /** The receiver's players see this player now; changes follow. */
    record Shown(long player, byte[] properties) implements Message {}

    /** The receiver's players no longer see this player. */
    record Hidden(long player) implements Message {}

    /** Ends a player. */
    record Kick(long player, String reason) implements Message {}

    /** The account has logged in at the sender. Answered once its player has left and the receiver has let go of it, or with Refused if the player waits there to rejoin. */
    record Evict(String account) implements Message {}

    /** The account has durable calls, and the receiver seems to hold it. */
    record CallsWaiting(String account, int hops) implements Message {}

    /** The account's ban is on disk. */
    record Banned(String account, String reason) implements Message {}

    /** Answered once the receiver's scores are on disk. It submits no more to periods that ended before this date. */
    record FlushScores(long epochMillis) implements Message {}

    /** A request for an account's player, online or not. */
    record AccountRequest(String account, int callId, int hops, byte[] payload) implements Message {}

    /** How busy the sender is: its players and areas. */
    record Load(int load) implements Message {}

    /** The sender is opening an area, whose home it doesn't know yet. */
    record Named(String kind, String name, long ticket) implements Message {}

    /** The answer to that. */
    record NameHeard(long ticket) implements Message {}

    /** One of an area's members. One that is not {@code listed} has a seat, and has yet to arrive, or is a spectator. */
    record Member(PlayerRef who, boolean spectator, boolean listed) {}

    /** The player has a seat in a Primary area, and is to come to it. */
    record Summon(long player, long area, int hops) implements Message {}

    /** The player changes home. {@code nodes} are those that have to say {@link Switched}. */
    record Moving(PlayerRef who, long to, List<Long> areas, List<Long> nodes) implements Message {}

    /** To both homes: from here on, the sender's messages for the player are for the new one. */
    record Switched(Moving moving) implements Message {}

    /** A client's call that has not started. */
    record WaitingCall(int callId, int ticket, long object, int audience, long receiver, long weight, byte[] payload) {}

    /** Where a moving player is in its stay. An id of 0 is no area, and -1 means that it has a client. */
    record Progress(long primary, long destination, long absentNanos, List<WaitingCall> calls) {}

    /** Asks for the answer that a moving player's client will give to a request of the sender's. */
    record AwaitAnswer(long player, int ticket) implements Message {}

    /** A moving player, whole. The receiver holds its account's lease already. */
    record Immigrate(
            long player,
            String tokenAccount,
            boolean mayRecur,
            byte[] properties,
            byte[] saved,
            SessionState session,
            ClientKnowledge known,
            Progress progress,
            List<MatchMessage.HeldTicket> ticket,
            LinkRef link)
            implements Message {}

    /** A client has logged in at the sender, to an account whose player the receiver keeps for it. */
    record Rejoin(
            String account,
            List<String> roles,
            String tokenAccount,
            boolean resumable,
            SessionState.Unread unread,
            LinkRef link)
            implements Message {}

    /** The receiver holds this area's lease, and should make it. */
    record Open(String kind, String name) implements Message {}

    /** The sender is this area's home, and {@code nodes} have members in it. {@code fresh} is false after a handover. */
    record Opened(
            String kind,
            String name,
            long fence,
            boolean fresh,
            List<Long> nodes,
            Map<String, String> labels,
            boolean locked)
            implements Message {}

    /** The sender has handed the area over, or destroyed it, or else closed it. */
    record Closed(long area, boolean handedOver, boolean destroyed) implements Message {}

    /** Asks the receiver to take an area over, with its state. */
    record Adopt(
            String kind,
            String name,
            byte[] properties,
            byte[] saved,
            List<Member> members,
            List<EntitySnapshot> entities)
            implements Message {}

    /** Asks an area's home to let a player in. */
    record Add(long area, List<PlayerRef> players, boolean spectators) implements Message {}

    /** Asks an area's home to let a player go, and to answer before or after the hooks. */
    record Remove(long area, long player, boolean afterHooks) implements Message {}

    /** From an area's home to the nodes with members, like the five that follow. */
    record Joined(long area, PlayerRef who, boolean spectator) implements Message {}

    /** A member has left. */
    record Left(long area, long player) implements Message {}

    /** An entity is in the area now. */
    record EntityIn(long area, EntitySnapshot entity) implements Message {}

    /** An entity has moved to {@code destination}, or been destroyed if that is 0. */
    record EntityOut(long area, long entity, long destination) implements Message {}

    /** An entity has a new owner. */
    record Owned(long entity, PlayerRef owner) implements Message {}

    /** Synced properties have changed. */
    record Changed(long object, byte[] properties, Visibility visibility, boolean teleported) implements Message {}

    /** The sender has new scripts, which may know properties that it skipped before. */
    record Resync() implements Message {}

    /** Asks the receiver to keep an entity ready, until {@link Commit} or the sender's death. */
    record Offer(long from, long area, EntitySnapshot entity) implements Message {}

    /** The sender has let go of the entity that it offered. */
    record Commit(long entity) implements Message {}

    /** A node has died during a saved entity's move. The receiver is to load the entity, if the database has it in this area. */
    record Recover(long area, long entity) implements Message {}

    /** Frames for those of the receiver's players who are in a reach, and see {@code mustSee} unless that is 0. */
    record Deliver(
            String scope, List<Long> objects, List<Long> excluded, long mustSee, List<String> texts, byte[] frames)
            implements Message {}

    /** A request for one of the receiver's clients. */
    record AskClient(long player, int callId, long object, long timeoutMillis, List<String> texts, byte[] payload)
            implements Message {}

    /** A call for a node handler. With {@code follow} it goes on to the object's home, if that is elsewhere. */
    record NodeCall(int callId, long object, long sender, boolean follow, int hops, byte[] payload) implements Message {
        public NodeCall passedOn() {
            return new NodeCall(callId, object, sender, follow, hops + 1, payload);
        }
    }

    /** A client's call or relay (if {@code audience} isn't empty), for the home of the object that it is addressed to. */
    record Perform(
            long player,
            int callId,
            long object,
            String audience,
            long receiver,
            int hops,
            List<Long> screenTime,
            byte[] payload)
            implements Message {}

    /** A client has come to the sender to resume a session of the receiver's. */
    record Dial(LinkRef link) implements Message {}

    /** Names a client's link by the node that has its socket. */
    record LinkRef(long node, long tunnel, String address) {
        public static final LinkRef NONE = new LinkRef(0, 0, "");
    }

    /** The receiver is to keep the link's bytes for another node. Answered after the last that it sends to the sender. */
    record Park(long tunnel, long next) implements Message {}

    /** Asks for a parked link. The answer says how it comes, and has the bytes that were kept. */
    record Attach(long tunnel) implements Message {}

    /** The tunnel's client has proved that the session is its own. */
    record LoggedIn(long tunnel) implements Message {}

    /** A slice of a tunnel's stream, from the client or to it. */
    record Stream(long tunnel, boolean fromClient, byte[] bytes) implements Message {}

    /** The end of a tunnel's stream. */
    record HangUp(long tunnel, boolean fromClient, boolean abort) implements Message {}

    /** Whether to read from a tunnel's client. */
    record Reading(long tunnel, boolean reading) implements Message {}

    /** How much a tunnel's client has yet to take. */
    record Backlog(long tunnel, long bytes) implements Message {}

    /** A query of the operator's console, and the name of its type. */
    record ConsoleQuery(String name, int hops, byte[] body) implements Message {}
}
