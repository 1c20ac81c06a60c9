package dev.stemcall.host.session;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.net.Link;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.FrameSplitter;
import dev.stemcall.wire.WireWriter;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One link's life: it decides when frames are read, and when the link has been silent for too long. What the frames mean
 * is {@link ClientFrames}' job. Belongs to the node's thread.
 */
final class Connection implements Link.Receiver {
    /** How much is read ahead while frames wait, so that a client that goes away is still noticed. */
    private static final int READ_AHEAD_BYTES = 16 * 1024;

    /** How long one client's frames are handled before the others get a turn. */
    private static final long SLICE_NANOS = 2_000_000;

    private static final long ACK_MILLIS = 500;

    private enum Phase {
        GREETING,
        LOGGING_IN,
        PLAYING,
        /** Its session has ended, and the last frames wait for a commit. */
        ENDING,
        /** Its session is on its way to another node, which handles what arrives meanwhile. */
        FROZEN,
        CLOSED
    }

    private final Sessions sessions;
    private final ClientLink link;
    private final Clock clock;
    private final ByteBudget.Share inbound;
    private final ClientFrames frames;
    private final RoundTrip roundTrip;
    private final @Nullable RateLimit rate;

    /** Frames that belong to this link and not to the session: they are neither counted nor sent again. */
    private final WireWriter control = new WireWriter();

    /** Waits for the end of the turn, so that the client gets its first state together with it. */
    private @Nullable WireWriter welcome;

    private FrameSplitter splitter = new FrameSplitter();
    private Phase phase = Phase.GREETING;
    private @Nullable Session session;

    private @Nullable ClosingLink linger;
    private boolean reading = true;
    private boolean streamEnded;
    private boolean pumping;

    /** Bytes that arrived while frames were being handled: a tunnel delivers them from a deferred task. */
    private @Nullable WireWriter lateBytes;

    private boolean heldBack;
    private boolean wakeScheduled;
    private long nowNanos;
    private long sliceEndNanos;
    private int framesInSlice;
    private long silentMillis;
    private long muteMillis;
    private long unackedMillis;
    private long acknowledged;

    Connection(Sessions sessions, ClientLink link) {
        this.sessions = sessions;
        this.link = link;
        this.clock = sessions.thread().clock();
        this.inbound = sessions.inbound()
                .share(() -> phase == Phase.CLOSED ? 0 : splitter.heldBytes(), this::trim, this::shed);
        this.frames = new ClientFrames(sessions, this);
        this.roundTrip = new RoundTrip(clock);
        this.rate = sessions.limits().callsPerSecond() > 0
                ? new RateLimit(sessions.limits().callsPerSecond())
                : null;
    }

    @Override
    public void received(byte[] bytes, int offset, int length) {

        silentMillis = 0;
        sessions.traffic().bytesIn += length;
        pump(bytes, offset, length);
    }

    @Override
    public void ended() {

        streamEnded = true;
        if (linger != null) {
            linger.ended();
        }
        pump(null, 0, 0);
    }

    @Override
    public void writable() {
        if (phase == Phase.PLAYING) {
            session().roomMade();
        }
    }

    /** Feeds new bytes to the splitter, or with none lets it go on with those that it has kept. */
    private void pump(byte @Nullable [] bytes, int offset, int length) {
        if (phase == Phase.CLOSED) {
            return;
        } else if (pumping) {
            if (bytes != null) {
                lateBytes = (lateBytes == null ? new WireWriter() : lateBytes).bytes(bytes, offset, length);
            }
            return;
        }
        long startNanos = clock.nanos();
        nowNanos = startNanos;
        sliceEndNanos = startNanos + SLICE_NANOS;
        framesInSlice = 0;
        heldBack = false;
        pumping = true;
        try {
            if (bytes == null) {
                splitter.drain(frames);
            } else {
                splitter.feed(bytes, offset, length, frames);
            }
            while (lateBytes != null) {
                WireWriter late = lateBytes;
                lateBytes = null;
                splitter.feed(late.array(), 0, late.size(), frames);
            }
        } catch (Failure broken) {
            end(broken.code(), broken.reason());
        } catch (RuntimeException | VirtualMachineError fault) {
            end(Code.UNAVAILABLE, "the host had an internal error");
            throw fault;
        } finally {
            pumping = false;
        }
        sessions.traffic().handlingNanos += clock.nanos() - startNanos;
        if (phase == Phase.FROZEN) {
            return;
        } else if (streamEnded && (!heldBack || phase != Phase.PLAYING)) {
            lose(Code.UNAVAILABLE, "the link was lost");
        } else if (phase != Phase.CLOSED && reading != (!heldBack || splitter.keptBytes() < READ_AHEAD_BYTES)) {
            reading = !reading;
            link.setReading(reading);
        }
        inbound.recount();
        if (session != null) {
            session.recountQueue();
        }
    }

    boolean wantsFrames() {
        heldBack = switch (phase) {
            case GREETING -> false;
            case PLAYING -> wakeScheduled || !session().inbox().hasRoom() || mustRest();
            case LOGGING_IN, ENDING, FROZEN, CLOSED -> true;
        };
        return !heldBack;
    }

    private boolean mustRest() {
        if (++framesInSlice % 4 == 0) {
            nowNanos = clock.nanos();
        }
        long waitNanos = sessions.isCongested() ? SLICE_NANOS : rate == null ? 0 : rate.waitNanos(nowNanos);
        if (waitNanos == 0 && nowNanos - sliceEndNanos < 0) {
            return false;
        }
        wakeScheduled = true;
        if (waitNanos == 0) {
            sessions.thread().nextTurn(this::goOn);
        } else {
            sessions.thread().realTime().after(Math.max(5, TimeUnit.NANOSECONDS.toMillis(waitNanos) + 1), this::goOn);
        }
        return true;
    }

    /** Counts so many calls against {@code limits.calls_per_second}. */
    void charge(long calls) {
        if (rate != null) {
            rate.spend(nowNanos, calls);
        }
    }

    void wake() {
        if (heldBack && !wakeScheduled) {
            wakeScheduled = true;
            sessions.thread().nextTurn(this::goOn);
        }
    }

    private void goOn() {
        wakeScheduled = false;
        pump(null, 0, 0);
    }

    /** Passes the link on, with the Hello that it began with, if the secret is another node's. */
    boolean divert(String secret, byte[] helloBody) {
        boolean forwarded = sessions.forward(secret, link);
        if (forwarded) {
            retire();
            WireWriter hello = new WireWriter();
            int start = hello.beginFrame(FrameKind.HELLO);
            hello.bytes(helloBody).endFrame(start);
            link.received(hello.array(), 0, hello.size());
        }
        return forwarded;
    }

    /** Stops handling frames, and gives the link. */
    ClientLink freeze() {
        phase = Phase.FROZEN;
        return link;
    }

    /** Lets go of the link without closing it, and gives what has not been handled. */
    SessionState.Unread release() {
        SessionState.Unread unread = new SessionState.Unread(splitter.bytesToSkip(), splitter.copyKept());
        retire();
        return unread;
    }

    /** Goes on with the link of a session that has come from another node. */
    void takeOver(Session owner, SessionState.Unread unread, byte[] arrived) {
        session = owner;
        phase = owner.isArriving() ? Phase.LOGGING_IN : Phase.PLAYING;
        splitter.skip(unread.skip());
        byte[] bytes = new WireWriter().bytes(unread.bytes()).bytes(arrived).toBytes();
        streamEnded = link.hasEnded();
        pump(bytes, 0, bytes.length);
    }

    void tick(long millis) {
        Settings.Timeouts timeouts = sessions.timeouts();
        if (phase == Phase.ENDING || phase == Phase.FROZEN) {
            return;
        } else if (phase != Phase.PLAYING) {
            if (clock.nanos() - link.acceptedAtNanos() > TimeUnit.MILLISECONDS.toNanos(timeouts.loginMs())) {
                end(Code.TIMEOUT, "login took longer than " + timeouts.loginMs() + " ms (timeouts.login_ms)");
            }
            return;
        }
        Session playing = session();
        long pingMillis = Math.max(1, timeouts.idleMs() / 3);
        long silentBefore = silentMillis;
        silentMillis += reading || streamEnded ? millis : 0;
        muteMillis += millis;
        unackedMillis = playing.received() == acknowledged ? 0 : unackedMillis + millis;
        if (silentMillis > timeouts.idleMs()) {
            lose(Code.TIMEOUT, "the client sent nothing for " + timeouts.idleMs() + " ms (timeouts.idle_ms)");
        } else if (silentMillis / pingMillis != silentBefore / pingMillis
                || (playing.resumable() && muteMillis > pingMillis)
                || roundTrip.needsPing()) {
            control(FrameKind.PING, roundTrip.ping());
        } else if (playing.resumable() && unackedMillis >= ACK_MILLIS) {
            acknowledge();
        } else if (muteMillis > ACK_MILLIS) {
            playing.outbox().shrink();
        }
    }

    void acknowledge() {
        acknowledged = session().received();
        control(FrameKind.ACK, acknowledged);
    }

    /** A Ping follows the Pong, so that the client can read the host's clock, and the host can measure the link. */
    void answerPing(long body) {
        control(FrameKind.PONG, body);
        if (roundTrip.mayPingAgain()) {
            control(FrameKind.PING, roundTrip.ping());
        }
    }

    RoundTrip roundTrip() {
        return roundTrip;
    }

    void stopReading() {
        phase = Phase.ENDING;
    }

    void sendLast(byte[] frames) {
        sessions.traffic().bytesOut += frames.length;
        link.send(frames, 0, frames.length);
    }

    private void control(int kind, long body) {
        control.int64Frame(kind, body);
        session().markDirty();
    }

    void welcome(Session.Identity who, boolean resumed) {
        Settings.Timeouts timeouts = sessions.timeouts();
        acknowledged = session().received();
        WireWriter out = new WireWriter();
        int start = out.beginFrame(FrameKind.WELCOME);
        out.int64(who.player())
                .int8(resumed ? 1 : 0)
                .string(session().secret())
                .int64(acknowledged)
                .int32(sessions.limits().maxPayloadBytes());
        for (long millis : new long[] {timeouts.idleMs(), timeouts.resumeMs(), timeouts.requestMs()}) {
            out.int32((int) Math.min(millis, Integer.MAX_VALUE));
        }
        out.string(who.account()).int32(who.roles().size());
        who.roles().forEach(out::string);
        welcome = out.endFrame(start);
        sessions.traffic().bytesOut += out.size();
        muteMillis = 0;
        sessions.flushFirst(session());
        phase = Phase.PLAYING;
        link.loggedIn();
        wake();
    }

    /** Sends the session's frames and then the link's own, so that a Pong follows whatever its Ping followed. */
    void send(SendBuffer outbox) {
        WireWriter first = welcome;
        welcome = null;
        int sent = outbox.sendTo(link, sessions.gate(), first);
        if (sent > 0) {
            sessions.traffic().bytesOut += sent;
            muteMillis = 0;
        }
        if (control.size() > 0) {
            sendControl();
        }
    }

    private void sendControl() {
        sessions.traffic().bytesOut += control.size();
        muteMillis = 0;
        link.send(control.array(), 0, control.size());
        control.reset(64);
    }

    void adopt(Session owner) {
        session = owner;
        phase = Phase.LOGGING_IN;
    }

    /** Ends the session too, if there is one. */
    void end(Code code, String reason) {
        if (session != null && phase != Phase.CLOSED) {
            session.end(code, reason);
        }
        if (phase != Phase.ENDING) {
            close(code, reason);
        }
    }

    private void lose(Code code, String reason) {
        if (session != null && phase != Phase.CLOSED) {
            session.linkLost(code, reason);
            if (!session.hasEnded()) {
                // A Close would tell the client that its player is gone, when it can still resume.
                abort();
            }
        }
        close(code, reason);
    }

    private void trim() {
        if (!pumping) {
            splitter.trim();
        }
    }

    private void shed() {
        end(Code.TOO_LARGE, Session.TOO_MUCH_INPUT);
    }

    void close(Code code, String reason) {
        if (phase != Phase.CLOSED) {
            retire();
            sessions.closing(link.address(), code, reason);
            control.closeFrame(code, reason);
            sendControl();
            linger = sessions.close(link);
        }
    }

    void abort() {
        retire();
        link.abort();
        streamEnded = true;
        if (linger != null) {
            linger.ended();
        }
    }

    /** The link may keep this object for a while yet, so the splitter's memory goes now. */
    private void retire() {
        phase = Phase.CLOSED;
        splitter = new FrameSplitter();
        inbound.recount();
        sessions.closed(this);
    }

    boolean isPumping() {
        return pumping;
    }

    boolean isGreeting() {
        return phase == Phase.GREETING;
    }

    boolean isPlaying() {
        return phase == Phase.PLAYING;
    }

    Session session() {
        return Objects.requireNonNull(session);
    }

    String address() {
        return link.address();
    }

    long unsentBytes() {
        return link.unsentBytes();
    }
}
