package dev.stemcall.host.session;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.WireWriter;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One player's session, from Hello to its end, over one link or several in turn. Sending only appends to a buffer,
 * which is flushed once a turn. Belongs to the node's thread.
 */
public final class Session {
    static final String TOO_MUCH_INPUT = "the host has too much unprocessed input (limits.total_inbound_bytes)";

    /** A turn that writes more than this is flushed early, so that the socket can start on it. */
    private static final int EARLY_FLUSH_BYTES = 256 * 1024;

    /** State is written only while less than this waits for the socket. */
    private static final int STATE_BUFFER_BYTES = 64 * 1024;

    /** Has frames for the session that wait for room on its link. */
    public interface Source {
        Source NONE = new Source() {
            @Override
            public boolean fill(boolean everything) {
                return true;
            }

            @Override
            public long waitingBytes() {
                return 0;
            }

            @Override
            public void discard() {}
        };

        /** Sends while {@link #hasRoomForState}, or sends everything. Returns whether nothing is left. */
        boolean fill(boolean everything);

        /** The size of what waits and can't be skipped. */
        long waitingBytes();

        void discard();
    }

    private enum State {
        ARRIVING,
        PLAYING,
        ENDED
    }

    private final Sessions sessions;
    private final SendBuffer outbox;
    private final boolean resumable;
    private String secret = "";

    /** Between two nodes, it neither sends nor reads. */
    private boolean frozen;

    private String endReason = "";
    private final BitSet knownHstrings = new BitSet(0);
    private final String address;
    private final ByteBudget.Share outbound;
    private final ByteBudget.Share queue;
    private final SendWindow window = new SendWindow();
    private Source source = Source.NONE;
    private boolean sourceWaits;
    private int seenMillis;
    private int pingMillis;
    private State state = State.ARRIVING;
    private @Nullable Connection connection;
    private @Nullable CallReceiver inbox;
    private @Nullable OpenRequests requests;
    private @Nullable Cancellable resumeDeadline;
    private Identity greeting = Identity.NOBODY;
    private Code endCode = Code.UNAVAILABLE;
    private long received;
    private boolean dirty;

    /** Whom Welcome names. */
    public record Identity(long player, String account, List<String> roles) {
        static final Identity NOBODY = new Identity(0, "", List.of());
    }

    Session(Sessions sessions, @Nullable Connection connection, String address, boolean resumable) {
        this.sessions = sessions;
        this.connection = connection;
        this.resumable = resumable;
        this.outbox = new SendBuffer(resumable);
        this.address = address;
        this.outbound = sessions.outbound().share(this::outboundBytes, this::trim, this::shed);
        this.queue = sessions.inbound().share(() -> inbox == null ? 0 : inbox.queuedBytes(), () -> {}, this::shedQueue);
    }

    /** Where the first link came from. */
    public String address() {
        return address;
    }

    /** Empty until Welcome. */
    public String account() {
        return greeting.account();
    }

    public boolean isArriving() {
        return state == State.ARRIVING;
    }

    public boolean hasEnded() {
        return state == State.ENDED;
    }

    public boolean wasKicked() {
        return hasEnded() && endCode == Code.REFUSED;
    }

    /** Why it ended, once it has. */
    public Code endCode() {
        return endCode;
    }

    public boolean online() {
        return connection != null || (frozen && state != State.ENDED);
    }

    public void attach(CallReceiver calls) {
        inbox = calls;
    }

    public void setSource(Source frames) {
        source = frames;
    }

    /** The smoothed round trip of the latest link that has been measured, or 0. */
    public int pingMillis() {
        if (connection != null) {
            connection.roundTrip().keepMeasuring();
        }
        return pingMillis;
    }

    /** The host time, modulo 2^32, that the client last said its screen shows; 0 if it never has. */
    public int seenMillis() {
        return seenMillis;
    }

    void measured(double millis) {
        pingMillis = (int) Math.round(millis);
    }

    void seen(int millis) {
        seenMillis = millis;
    }

    /** Sends Welcome, and starts reading calls. Nothing may have been sent before. */
    public void welcome(Identity who) {
        if (connection != null) {
            greeting = who;
            state = State.PLAYING;
            secret = resumable ? sessions.newSecret(this, who.player()) : "";
            connection.welcome(who, false);
        }
    }

    /** Whether the link is keeping up. If not, state should wait, since a later value may replace it. */
    public boolean hasRoomForState() {
        return connection != null
                && !frozen
                && state == State.PLAYING
                && outbox.unsentBytes() + connection.unsentBytes() < STATE_BUFFER_BYTES
                && (!resumable()
                        || outbox.keptBytes() < window.bytes(sessions.limits().maxResumeBytes()));
    }

    /** The source has something. It is asked for it at the end of this turn, and again whenever there is room. */
    public void requestFill() {
        sourceWaits = true;
        markDirty();
    }

    void roomMade() {
        if (sourceWaits) {
            markDirty();
        }
    }

    void acknowledged(long frames) {
        int before = outbox.keptBytes();
        outbox.acknowledge(frames);
        window.acknowledged(
                before - outbox.keptBytes(), sessions.thread().clock().nanos());
        roomMade();
    }

    /** These frames, and all that follow, wait for the ticket; see {@link OutputGate}. */
    public void send(FrameBuffer frames, long ticket) {
        if (state == State.ENDED) {
            return;
        } else if (ticket != 0 && !sessions.gate().isOpen(ticket) && outbox.hold(ticket)) {
            sessions.gate().whenOpen(ticket, this::markDirty);
        }
        BitSet used = frames.hstrings();
        for (int index = used.nextSetBit(0); index >= 0; index = used.nextSetBit(index + 1)) {
            if (!knownHstrings.get(index)) {
                teach(index);
            }
        }
        outbox.writer().bytes(frames.bytes().array(), 0, frames.bytes().size());
        written();
    }

    public void countFailure(Code code) {
        sessions.traffic().refused(code);
    }

    /** The server's requests to this client. */
    public OpenRequests requests() {
        if (requests == null) {
            requests = new OpenRequests(sessions.thread().realTime());
        }
        return requests;
    }

    /** Reads on, now that the inbox has room. */
    public void wake() {
        recountQueue();
        if (connection != null) {
            connection.wake();
        }
    }

    /** Makes a frame that was costly to handle count as so many more calls against {@code limits.calls_per_second}. */
    public void charge(long calls) {
        if (connection != null) {
            connection.charge(calls);
        }
    }

    /** Tells the client why, and closes its link. Safe from script code: the player's leaving is deferred. */
    public void end(Code code, String reason) {
        // The first two come while frames are being written, and for a client that wouldn't read them.
        if (code != Code.SLOW_READER
                && code != Code.TOO_LARGE
                && state == State.PLAYING
                && connection != null
                && !frozen
                && sourceWaits) {
            sourceWaits = false;
            source.fill(true);
        }
        if (state == State.ENDED) {
            return;
        }
        endReason = reason;
        if (frozen) {
            // The node that gets the link says goodbye.
            state = State.ENDED;
            endCode = code;
            return;
        }
        Connection link = connection;
        boolean welcomed = state == State.PLAYING;
        state = State.ENDED;
        endCode = code;
        connection = null;
        if (link != null && welcomed) {
            link.send(outbox);
        }
        long ticket = outbox.lastTicket();
        byte[] held = link == null || ticket == 0 || code == Code.SLOW_READER ? null : outbox.copyUnsent();
        outbox.clear();
        source.discard();
        outbound.recount();
        if (link != null && held != null) {
            sessions.closeAfter(ticket, link, held, code, reason);
        } else if (link != null) {
            link.close(code, reason);
        }
        if (resumeDeadline != null) {
            resumeDeadline.cancel();
        }
        sessions.ended(this, new Failure(code, Text.reason(reason)));
        if (requests != null) {
            requests.failAll(new Failure(Code.TIMEOUT, "the player left before it answered"));
        }
        CallReceiver calls = inbox;
        if (calls != null) {
            sessions.thread().defer(() -> calls.ended(code));
        }
    }

    private void teach(int index) {
        knownHstrings.set(index);
        WireWriter out = outbox.writer();
        int start = out.beginFrame(FrameKind.INTERN);
        out.string(sessions.hstrings().textAt(index)).endFrame(start);
    }

    private void written() {
        if (outbox.unsentBytes() > EARLY_FLUSH_BYTES) {
            flush();
        } else if (outbox.heldBytes() > outbound.counted()) {
            // One broadcast is copied for every player before the turn ends.
            outbound.recount();
        }
        markDirty();
    }

    void markDirty() {
        if (!dirty) {
            dirty = true;
            sessions.flushLater(this);
        }
    }

    private void fill() {
        if (sourceWaits && state == State.PLAYING) {
            sourceWaits = !source.fill(false);
        }
    }

    void endTurn() {
        fill();
        dirty = false;
        flush();
        if (sourceWaits && hasRoomForState()) {
            sessions.thread().nextTurn(this::markDirty);
        }
    }

    private void flush() {
        if (frozen) {
            return;
        }
        Connection link = connection;
        Settings.Limits limits = sessions.limits();
        if (link != null && state == State.PLAYING) {
            link.send(outbox);
        }
        if (outbox.keptBytes() > limits.maxResumeBytes() && link != null) {
            outbox.forgetSent();
        } else if (link == null && outbox.keptBytes() + source.waitingBytes() > limits.maxResumeBytes()) {
            end(
                    Code.NOT_FOUND,
                    "too much was sent while the connection was down (limits.max_resume_bytes); log in again");
        }
        if (link != null
                && link.unsentBytes() + outbox.unsentBytes() + source.waitingBytes() > limits.maxOutboundBytes()) {
            end(
                    Code.SLOW_READER,
                    "the client has over " + limits.maxOutboundBytes() + " unread bytes (limits.max_outbound_bytes)");
        }
        outbound.recount();
    }

    private long outboundBytes() {
        return outbox.heldBytes() + source.waitingBytes() + (connection == null ? 0 : connection.unsentBytes());
    }

    private void trim() {
        if (connection != null && !frozen && state == State.PLAYING) {
            connection.send(outbox);
        }
        outbox.shrink();
    }

    /** Frees memory for the node: first what is only kept for a resume, and then the whole session. */
    private void shed() {
        Connection link = connection;
        // A healthy client that has just been sent much has it twice: in the socket's queue, and kept for a resume.
        if (link != null && outbox.keptBytes() - outbox.unsentBytes() > link.unsentBytes() / 2) {
            outbox.forgetSent();
            return;
        }
        end(Code.SLOW_READER, "clients have too much unread data in total (limits.total_outbound_bytes)");
        if (link != null && !frozen) {
            link.abort();
        }
    }

    /** Calls that were received go on after their link and their session, and so does their share. */
    void recountQueue() {
        queue.recount();
    }

    private void shedQueue() {
        end(Code.TOO_LARGE, TOO_MUCH_INPUT);
        inbox().dropWaiting(TOO_MUCH_INPUT);
    }

    /** The link is gone without a Close. */
    void linkLost(Code code, String reason) {
        if (state != State.PLAYING || !resumable()) {
            end(code, reason);
            return;
        }
        awaitResume();
    }

    private void awaitResume() {
        dropLink();
        sessions.absentees().add(this);
        inbox().linkChanged();
        resumeDeadline = sessions.thread().realTime().after(sessions.timeouts().resumeMs(), () -> {
            resumeDeadline = null;
            end(Code.TIMEOUT, "the link was down for longer than timeouts.resume_ms");
        });
    }

    void resume(Connection link, long clientReceived) {
        if (outbox.isOutdated(clientReceived)) {
            throw new Failure(Code.NOT_FOUND, "the session has been resumed on a newer link");
        }
        dropLink();
        if (!outbox.rewindTo(clientReceived)) {
            Failure gap = new Failure(Code.NOT_FOUND, "the frames that were missed are no longer kept; log in again");
            end(gap.code(), gap.reason());
            throw gap;
        }
        connection = link;
        link.adopt(this);
        link.welcome(greeting, true);
        inbox().linkChanged();
        markDirty();
    }

    private void dropLink() {
        sessions.absentees().remove(this);
        if (resumeDeadline != null) {
            resumeDeadline.cancel();
        }
        if (connection != null) {
            connection.abort();
            connection = null;
        }
    }

    /** Stops sending and reading, as it is about to go to another node. Gives its link, if it has one. */
    public @Nullable ClientLink freeze() {
        // A client that has just been welcomed gets its areas together with its player, not after the move.
        fill();
        flush();
        frozen = true;
        sessions.absentees().remove(this);
        if (resumeDeadline != null) {
            resumeDeadline.cancel();
        }
        return connection == null ? null : connection.freeze();
    }

    /** Lets go of a frozen session's link, and gives what it has delivered and nobody has handled. */
    public SessionState.Unread releaseLink() {
        SessionState.Unread unread = connection == null ? SessionState.Unread.NONE : connection.release();
        connection = null;
        return unread;
    }

    /** Whether its link's frames are being handled further up the stack. It can't be exported then. */
    public boolean isReading() {
        return connection != null && connection.isPumping();
    }

    boolean isFrozen() {
        return frozen;
    }

    /** Gives a frozen session up. This node then only waits for the answers to its requests. */
    public SessionState export() {
        SessionState exported = new SessionState(
                secret,
                address,
                received,
                outbox.copyKept(),
                outbox.sentBytes(),
                outbox.framesDropped(),
                requests().lastTicket(),
                pingMillis,
                state == State.ENDED ? endCode.number() : 0,
                endReason,
                releaseLink());
        state = State.ENDED;
        connection = null;
        outbox.clear();
        outbound.recount();
        sessions.forget(this);
        return exported;
    }

    /** Makes this the session that another node exported. It is frozen until {@link #relink}. */
    void restore(SessionState exported, Identity who) {
        frozen = true;
        greeting = who;
        secret = exported.secret();
        received = exported.received();
        pingMillis = exported.pingMillis();
        state = exported.endCode() == 0 ? State.PLAYING : State.ENDED;
        endCode = exported.endCode() == 0 ? endCode : Code.of(exported.endCode());
        endReason = exported.endReason();
        outbox.restore(exported);
        requests().continueFrom(exported.lastTicket());
    }

    /** Thaws it, with its link if that has survived the move, and the bytes that the link has delivered meanwhile. */
    public void relink(@Nullable ClientLink link, SessionState.Unread unread, byte[] arrived) {
        boolean ended = state == State.ENDED;
        frozen = false;
        state = State.PLAYING;
        connection = link == null ? null : sessions.connect(link);
        if (ended) {
            end(endCode, endReason);
        } else if (connection != null) {
            requestFill();
            connection.takeOver(this, unread, arrived);
        } else if (resumable) {
            awaitResume();
        } else {
            end(Code.UNAVAILABLE, "the link was lost");
        }
    }

    public boolean resumable() {
        return resumable;
    }

    String secret() {
        return secret;
    }

    CallReceiver inbox() {
        return Objects.requireNonNull(inbox);
    }

    SendBuffer outbox() {
        return outbox;
    }

    long received() {
        return received;
    }

    void countReceived() {
        received++;
    }
}
