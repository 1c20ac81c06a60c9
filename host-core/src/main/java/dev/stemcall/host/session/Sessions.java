package dev.stemcall.host.session;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.net.Link;
import dev.stemcall.host.payload.HStringTable;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.transaction.OutputGate;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** All of one node's connections and sessions, and what they share. Belongs to the node's thread. */
public final class Sessions {
    private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);

    private static final int SECRET_BYTES = 24;
    private static final Pattern SECRET = Pattern.compile("([0-9]{1,18})\\.([0-9]{1,18})\\..*");
    private static final int MAX_FAREWELLS = 10_000;

    private static final Set<Code> CLIENT_FAULTS =
            EnumSet.of(Code.UNAUTHENTICATED, Code.PROTOCOL, Code.TOO_LARGE, Code.SLOW_READER);

    /** Takes links to the nodes that have their sessions. */
    public interface Forwarder {
        /** This node's id, with which its sessions' secrets begin. */
        long node();

        /** Leads the link to the node that has the session of this player, or else to the one that made the secret. */
        boolean forward(long node, long player, ClientLink link);

        /** Whether the player is between two nodes. */
        boolean isMoving(long player);
    }

    private final ScriptThread thread;
    private final RandomGenerator random;
    private @Nullable Forwarder forwarder;

    /** The connections of ended sessions whose last frames wait for a commit. */
    private final Set<Connection> closing = new LinkedHashSet<>();

    private final Settings settings;
    private final HStringTable hstrings;
    private final LoginHandler entrance;
    private final FlushListener turn;
    private final TrafficStats traffic = new TrafficStats();
    private final Set<Connection> connections = new LinkedHashSet<>();
    private final Set<Session> live = new LinkedHashSet<>();
    private final Map<String, Session> bySecret = new HashMap<>();

    /** Why resumable sessions ended, for clients that may not have heard. The oldest are dropped first. */
    private final LinkedHashMap<String, Failure> farewells = new LinkedHashMap<>();

    private final ByteBudget outbound;
    private final ByteBudget inbound;
    private final DisconnectedSessions absentees;
    private final ArrayDeque<Session> dirty = new ArrayDeque<>();
    private final Runnable flushTask = this::flush;
    private boolean flushRequested;

    public Sessions(
            ScriptThread thread,
            Settings settings,
            HStringTable hstrings,
            LoginHandler entrance,
            FlushListener turn,
            RandomGenerator random) {
        this.random = random;
        this.thread = thread;
        this.settings = settings;
        this.hstrings = hstrings;
        this.entrance = entrance;
        this.turn = turn;
        int nodes = settings.cluster().nodes();
        this.outbound = new ByteBudget(settings.limits().totalOutboundBytes() / nodes);
        this.inbound = new ByteBudget(settings.limits().totalInboundBytes() / nodes);
        this.absentees = new DisconnectedSessions(Math.ceilDiv(settings.limits().maxConnections(), nodes));
    }

    public void forwardWith(Forwarder tunnels) {
        forwarder = tunnels;
    }

    /** Starts watching the login and idle times. */
    public void start() {
        long millis = Math.clamp(Math.min(timeouts().idleMs(), timeouts().loginMs()) / 12, 5, 500);
        thread.realTime().everyAligned(millis, () -> {
            for (Connection connection : connections.toArray(new Connection[0])) {
                connection.tick(millis);
            }
        });
    }

    public Link.Receiver open(Link link) {
        ClientLink client = link instanceof ClientLink wrapped ? wrapped : new ClientLink(link);
        connect(client);
        return client;
    }

    Connection connect(ClientLink link) {
        Connection connection = new Connection(this, link);
        connections.add(connection);
        link.deliverTo(connection);
        return connection;
    }

    /** Takes over a session from another node. */
    public Session restore(SessionState state, Session.Identity who) {
        Session session =
                new Session(this, null, state.address(), !state.secret().isEmpty());
        session.restore(state, who);
        live.add(session);
        if (session.resumable()) {
            bySecret.put(state.secret(), session);
        }
        return session;
    }

    /** Takes over a link whose client has logged in at another node, and has not been welcomed. */
    public Session takeLogin(ClientLink link, boolean resumable, SessionState.Unread unread, byte[] arrived) {
        Connection connection = connect(link);
        Session session = new Session(this, connection, link.address(), resumable);
        live.add(session);
        connection.takeOver(session, unread, arrived);
        return session;
    }

    void forget(Session session) {
        live.remove(session);
        bySecret.remove(session.secret());
    }

    /** Closes a link, and counts what it has yet to send until its end is reported. */
    public ClosingLink close(Link link) {
        return new ClosingLink(link, outbound);
    }

    public TrafficStats traffic() {
        return traffic;
    }

    /** Makes sure that this turn ends with a flush. */
    public void requestFlush() {
        if (!flushRequested && !thread.loop().isShuttingDown()) {
            flushRequested = true;
            thread.loop().execute(flushTask);
        }
    }

    /** Ends the logins that have not been welcomed yet. */
    public void turnAwayNewcomers(Code code, String reason) {
        List.copyOf(live).stream().filter(Session::isArriving).forEach(session -> session.end(code, reason));
    }

    public void endAll(Code code, String reason) {
        for (Connection connection : List.copyOf(connections)) {
            if (connection.isGreeting() && forwarder != null) {
                // It may be about to resume a session of another node, which a Close would make it give up.
                connection.abort();
            } else if (connection.isGreeting()) {
                connection.close(code, reason);
            }
        }
        List.copyOf(live).forEach(session -> session.end(code, reason));
        List.copyOf(closing).forEach(connection -> connection.close(code, reason));
    }

    /** Closes a connection once its last frames may leave. If the node ends first, they never do. */
    void closeAfter(long ticket, Connection connection, byte[] frames, Code code, String reason) {
        closing.add(connection);
        connection.stopReading();
        gate().whenOpen(ticket, () -> {
            if (closing.contains(connection)) {
                connection.sendLast(frames);
                connection.close(code, reason);
            }
        });
    }

    OutputGate gate() {
        return thread.journal().gate();
    }

    /** Runs after the loop has read every socket that was ready, so each client gets one write for all of it. */
    private void flush() {
        try {
            turn.beforeFlush();
            for (Session session = dirty.poll(); session != null; session = dirty.poll()) {
                session.endTurn();
            }
            turn.afterFlush();
        } finally {
            flushRequested = false;
        }
    }

    void flushLater(Session session) {
        dirty.add(session);
        requestFlush();
    }

    /** For a client that can do nothing until it is written to. It may be flushed twice. */
    void flushFirst(Session session) {
        dirty.addFirst(session);
        requestFlush();
    }

    void arrive(Connection connection, String token, boolean canResume) {
        Session session = new Session(
                this, connection, connection.address(), canResume && timeouts().resumeMs() > 0);
        live.add(session);
        connection.adopt(session);
        entrance.arrive(session, token);
    }

    /** It names this node and the player, so that any node can tell where the session is. */
    String newSecret(Session session, long player) {
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        String secret = (forwarder == null ? 1 : forwarder.node()) + "." + player + "."
                + Base64.getUrlEncoder().encodeToString(bytes);
        bySecret.put(secret, session);
        return secret;
    }

    /** Returns whether the link has been passed on, because the secret's session is another live node's. */
    boolean forward(String secret, ClientLink link) {
        Matcher parts = SECRET.matcher(secret);
        return forwarder != null
                && !bySecret.containsKey(secret)
                && !farewells.containsKey(secret)
                && parts.matches()
                && forwarder.forward(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)), link);
    }

    private boolean isMoving(String secret, @Nullable Session session) {
        Matcher parts = SECRET.matcher(secret);
        return session != null
                ? session.isFrozen()
                : forwarder != null && parts.matches() && forwarder.isMoving(Long.parseLong(parts.group(2)));
    }

    boolean isCongested() {
        return turn.isCongested();
    }

    void resume(Connection connection, String token, String secret, long received) {
        Session session = bySecret.get(secret);
        if (isMoving(secret, session)) {
            // With no Close, the client tries again.
            connection.abort();
            return;
        } else if (session == null || session.isArriving()) {
            throw farewells.getOrDefault(
                    secret, new Failure(Code.NOT_FOUND, "there is no such session to resume; log in again"));
        }
        if (!entrance.canRecheck(token)) {
            // With no Close, the client tries again.
            connection.abort();
            return;
        }
        try {
            entrance.recheck(session, token);
        } catch (Failure refused) {
            session.end(refused.code(), refused.reason());
            throw refused;
        }
        session.resume(connection, received);
    }

    void ended(Session session, Failure why) {
        live.remove(session);
        absentees.remove(session);
        if (bySecret.remove(session.secret()) != null && why.code() != Code.TIMEOUT) {
            farewells.put(session.secret(), why);
            if (farewells.size() > MAX_FAREWELLS) {
                farewells.pollFirstEntry();
            }
        }
    }

    /** Counts every Close, and logs those that say something is wrong with a client. Their reasons are the host's own words. */
    void closing(String address, Code code, String reason) {
        traffic.closed(code);
        if (CLIENT_FAULTS.contains(code)) {
            String subject = "Closed a connection with " + code;
            thread.errors()
                    .log()
                    .log(LOG, Level.WARN, subject, reason, () -> subject + ", at " + address + ": " + reason);
        }
    }

    void closed(Connection connection) {
        connections.remove(connection);
        closing.remove(connection);
    }

    DisconnectedSessions absentees() {
        return absentees;
    }

    ByteBudget outbound() {
        return outbound;
    }

    ByteBudget inbound() {
        return inbound;
    }

    ScriptThread thread() {
        return thread;
    }

    HStringTable hstrings() {
        return hstrings;
    }

    Settings.Limits limits() {
        return settings.limits();
    }

    Settings.Timeouts timeouts() {
        return settings.timeouts();
    }
}
