package dev.stemcall.host.session;

import dev.stemcall.host.execution.ManualLoop;
import dev.stemcall.host.payload.Payloads;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Real sessions on a manual clock, with links that have no socket and calls that have no script. Belongs to the test's thread. */
final class Rig implements LoginHandler, FlushListener, AutoCloseable {
    /** The id of a call that is refused as malformed. Any other is counted in {@link Peer#handled}. */
    static final int BAD_CALL = 13;

    final ManualLoop loop;
    private final Payloads payloads;
    private final Sessions sessions;
    private final List<Peer> peers = new ArrayList<>();

    Rig(String... settings) {
        loop = new ManualLoop(settings);
        payloads = new Payloads(loop.settings.limits());
        sessions = new Sessions(loop.thread, loop.settings, payloads.hstrings(), this, this, new Random(1));
        sessions.start();
    }

    Peer connect() {
        peers.add(new Peer(loop, sessions, peers.size()));
        return peers.getLast();
    }

    /** The token is the peer's number, and ends in a question mark if the login should never finish. */
    @Override
    public void arrive(Session session, String token) {
        peers.get(Integer.parseInt(token.replace("?", ""))).attach(session);
        if (!token.endsWith("?")) {
            loop.thread.defer(() -> session.welcome(new Session.Identity(1, "", List.of())));
        }
    }

    @Override
    public void recheck(Session session, String token) {}

    @Override
    public boolean isCongested() {
        return false;
    }

    @Override
    public void beforeFlush() {}

    @Override
    public void afterFlush() {}

    @Override
    public void close() {
        loop.close();
    }
}
