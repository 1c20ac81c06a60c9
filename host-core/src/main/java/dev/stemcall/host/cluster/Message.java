package dev.stemcall.host.cluster;

import dev.stemcall.host.settings.Settings;
import java.util.List;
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
    record PlayerRef(long id, long home, String account, List<String> roles) {
        public static final PlayerRef NOBODY = new PlayerRef(0, 0, "", List.of());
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

    /** The account has logged in at the sender. Answered once its player has left and the receiver has let go of it. */
    record Evict(String account) implements Message {}

    /** The account has durable calls, and the receiver seems to hold it. */
    record CallsWaiting(String account, int hops) implements Message {}

    /** The account's ban is on disk. */
    record Banned(String account, String reason) implements Message {}

    /** Answered once the receiver's scores are on disk. It submits no more to periods that ended before this date. */
    record FlushScores(long epochMillis) implements Message {}

    /** A request for an account's player, online or not. */
    record AccountRequest(String account, int callId, int hops, byte[] payload) implements Message {}

    /** The receiver holds this area's lease, and should make it. */
    record Open(String kind, String name) implements Message {}

    /** The sender is this area's home, and {@code nodes} have members in it. {@code fresh} is false after a handover. */
    record Opened(String kind, String name, long fence, boolean fresh, List<Long> nodes) implements Message {}

    /** The sender has handed the area over, or destroyed it, or else closed it. */
    record Closed(long area, boolean handedOver, boolean destroyed) implements Message {}

    /** Asks the receiver to take an area over, with its state. */
    record Adopt(
            String kind,
            String name,
            byte[] properties,
            byte[] saved,
            List<PlayerRef> members,
            List<EntitySnapshot> entities)
            implements Message {}

    /** Asks an area's home to let a player in. */
    record Add(long area, PlayerRef who) implements Message {}

    /** Asks an area's home to let a player go, and to answer before or after the hooks. */
    record Remove(long area, long player, boolean afterHooks) implements Message {}

    /** From an area's home to the nodes with members, like the five that follow. */
    record Joined(long area, PlayerRef who) implements Message {}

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
    record Perform(long player, int callId, long object, String audience, long receiver, int hops, byte[] payload)
            implements Message {}

    /** A client has come to the sender to resume a session of the receiver's. */
    record Dial(long tunnel, String address) implements Message {}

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
}
