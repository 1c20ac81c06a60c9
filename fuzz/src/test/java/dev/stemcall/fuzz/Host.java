package dev.stemcall.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.CallReceiver;
import dev.stemcall.host.session.FlushListener;
import dev.stemcall.host.session.LoginHandler;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.session.Sessions;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Real sessions on a loop that is turned by hand, with small limits and without scripts. Belongs to the test's thread. */
final class Host implements LoginHandler, FlushListener, AutoCloseable {
    static final Settings SETTINGS = SettingsLoader.load(
            Path.of("target"),
            Map.of(),
            List.of(
                    "limits.max_payload_bytes=1024",
                    "limits.calls_per_second=0",
                    "limits.refusals=3",
                    "limits.max_connections=3",
                    "limits.max_resume_bytes=128",
                    "limits.total_inbound_bytes=600",
                    "limits.max_outbound_bytes=200",
                    "limits.total_outbound_bytes=300"));

    private final EmbeddedChannel loop = new EmbeddedChannel();
    private final ScriptThread thread = new ScriptThread(loop.eventLoop(), SETTINGS, RunMode.PRODUCTION);
    private final Payloads payloads = new Payloads(SETTINGS.limits());
    private final Sessions sessions = new Sessions(thread, SETTINGS, payloads.hstrings(), this, this, new Random(1));
    private final List<Peer> peers = new ArrayList<>();
    private final List<Calls> inboxes = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    Peer open() {
        peers.add(new Peer(sessions::open, faults));
        return peers.getLast();
    }

    void release() {
        inboxes.forEach(Calls::release);
    }

    void turn() {
        loop.runPendingTasks();
        peers.forEach(Peer::settle);
        assertThat(faults).isEmpty();
    }

    @Override
    public void arrive(Session session, String token) {
        inboxes.add(new Calls(session));
        session.attach(inboxes.getLast());
        thread.defer(() -> session.welcome(new Session.Identity(1, token, List.of())));
    }

    @Override
    public void recheck(Session session, String token) {}

    @Override
    public void beforeFlush() {}

    @Override
    public void afterFlush() {}

    @Override
    public boolean isCongested() {
        return false;
    }

    @Override
    public void close() {
        sessions.endAll(Code.SHUTDOWN, "");
        turn();
        assertThat(peers).allMatch(Peer::isClosed);
        assertThat(inboxes).allMatch(calls -> calls.endings == 1);
        thread.close();
        loop.finishAndReleaseAll();
    }

    /** Answers each call with a numbered Fail. The call's id says whether it is run, held or refused. */
    private final class Calls implements CallReceiver {
        private final Session session;
        private final List<Integer> held = new ArrayList<>();
        private int sent;
        private int endings;

        Calls(Session session) {
            this.session = session;
        }

        void release() {
            held.clear();
            session.wake();
        }

        @Override
        public void screen(int kind, int callId, int bodyBytes) {
            if (callId % 4 == 0) {
                throw new Failure(Code.UNKNOWN_CALL, "");
            }
        }

        @Override
        public void accept(int kind, int callId, int ticket, WireReader body) {
            if (callId % 4 == 2) {
                held.add(ticket);
            } else if (callId % 4 == 3) {
                body.requireEnd();
            }
            refuse(callId, ticket, new Failure(Code.REFUSED, ""));
        }

        @Override
        public void refuse(int callId, int ticket, Failure failure) {
            FrameBuffer frame = payloads.borrow();
            frame.bytes().failFrame(sent++, ticket, failure.code(), failure.reason());
            session.send(frame, 0);
        }

        @Override
        public boolean isOpen(int ticket) {
            return held.contains(ticket);
        }

        @Override
        public boolean hasRoom() {
            return held.size() < 2;
        }

        @Override
        public long queuedBytes() {
            return held.size();
        }

        @Override
        public void dropWaiting(String why) {
            held.clear();
        }

        @Override
        public void linkChanged() {}

        @Override
        public void ended(Code code) {
            endings++;
        }
    }
}
