package dev.stemcall.client.internal;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a {@link Session} its links. One thread opens them and reads, and each link has a thread that writes, so that no
 * sender waits for a socket and whatever is sent during one write shares the next. Neither holds the lock during I/O.
 */
final class Connection {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Options options;
    private final Session session;
    private final CallbackQueue inbox;
    private final FrameRouter router;
    private final FrameWriter outgoing;
    private @Nullable ByteStream link;

    Connection(Options options, Session session, CallbackQueue inbox, FrameRouter router, FrameWriter outgoing) {
        this.options = options;
        this.session = session;
        this.inbox = inbox;
        this.router = router;
        this.outgoing = outgoing;
    }

    void start() {
        options.threads().newThread(this::run).start();
    }

    /** Runs work on the session, and then sets going whatever that has queued in either direction. */
    <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            if (session.hasOutput() || session.state() != Session.State.OPEN) {
                changed.signalAll();
            }
            lock.unlock();
            inbox.wake();
        }
    }

    void change(Runnable work) {
        locked(() -> {
            work.run();
            return true;
        });
    }

    void dropLink() {
        change(() -> {
            if (link != null) {
                link.close();
            }
        });
    }

    /** Ends the session, and waits a while for the host to close the socket: closing it first could lose sent calls. */
    void leave(Failure why, long waitMillis) {
        boolean linked = locked(() -> {
            if (router.reconnection().cancel()) {
                router.finish(why);
            }
            session.leave(why);
            return session.state() == Session.State.LEAVING;
        });
        try {
            if (linked && finished.await(waitMillis, TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        dropLink();
    }

    private void run() {
        try {
            do {
                Failure lost = serveLogin();
                change(() -> session.leave(lost));
            } while (awaitNextLogin());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            leave(new Failure(Code.UNAVAILABLE, "the client's thread was stopped"), 0);
            finished.countDown();
        }
    }

    /** Gives one login its links, until it ends or can't be resumed. */
    private Failure serveLogin() throws InterruptedException {
        long giveUpNanos = 0;
        long pauseMillis = 0;
        while (true) {
            Failure lost = serve();
            if (locked(this::forgetLink)) {
                giveUpNanos = System.nanoTime() + locked(session::welcome).resumeMillis() * 1_000_000L;
                pauseMillis = options.firstRetry().toMillis();
            } else {
                pauseMillis = Math.min(2 * pauseMillis, options.longestRetry().toMillis());
            }
            if (!pause(pauseMillis, giveUpNanos)) {
                return lost;
            }
        }
    }

    /** Waits out the delay before a new login, and returns whether to make one. */
    private boolean awaitNextLogin() throws InterruptedException {
        lock.lock();
        try {
            Reconnection reconnection = router.reconnection();
            Duration delay = reconnection.planned();
            long nanos = delay == null ? 0 : delay.toNanos();
            while (nanos > 0 && reconnection.planned() != null) {
                nanos = changed.awaitNanos(nanos);
            }
            if (reconnection.planned() == null) {
                return false;
            }
            reconnection.begin();
            session.restart();
            outgoing.restart();
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Opens a link and reads it for as long as it lasts. Says why it ended, in case that is the end of the player. */
    private Failure serve() {
        int connectMillis = (int) Math.min(options.connectTimeout().toMillis(), Integer.MAX_VALUE);
        try (ByteStream pipe = options.endpoint().open(connectMillis)) {
            String token = options.token().get();
            byte[] hello = locked(() -> {
                link = pipe;
                return session.isOver() ? new byte[0] : session.hello(token);
            });
            pipe.write(hello, hello.length);
            options.threads().newThread(() -> write(pipe)).start();
            for (int patience = locked(() -> patience(connectMillis)); patience >= 0; ) {
                ByteBuffer bytes = pipe.read(patience);
                patience = locked(() -> take(bytes, connectMillis));
            }
            return new Failure(Code.SHUTDOWN, "the session is over");
        } catch (IOException | RuntimeException e) {
            return options.endpoint().unreachable(e);
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // A pipe gives whole heap buffers.
    private int take(ByteBuffer bytes, int connectMillis) {
        session.receive(bytes.array(), 0, bytes.limit());
        return patience(connectMillis);
    }

    /** How long a read may take: 0 for any time, and -1 if there is nothing more to read. */
    private int patience(int connectMillis) {
        return switch (session.state()) {
            case WAITING, LEAVING -> connectMillis;
            // Only a resumable client is sure to be pinged.
            case OPEN -> session.canResume() ? session.welcome().idleMillis() : 0;
            case ENDED -> -1;
        };
    }

    /** Says whether the link had been working. */
    private boolean forgetLink() {
        boolean worked = session.state() == Session.State.OPEN;
        link = null;
        session.linkLost();
        if (worked && session.canResume()) {
            router.linkLost();
        }
        return worked;
    }

    /** Waits before the next attempt, and says whether to make one. Jitter keeps a crowd from returning at once. */
    private boolean pause(long millis, long giveUpNanos) throws InterruptedException {
        lock.lock();
        try {
            long left = giveUpNanos - System.nanoTime();
            if (!session.canResume() || left <= 0) {
                return false;
            }
            long nanos = Math.min(left, ThreadLocalRandom.current().nextLong(millis * 500_000, millis * 1_000_000));
            while (nanos > 0 && !session.isOver()) {
                nanos = changed.awaitNanos(nanos);
            }
            return !session.isOver();
        } finally {
            lock.unlock();
        }
    }

    private void write(ByteStream pipe) {
        WireWriter batch = new WireWriter();
        try {
            while (nextBatch(pipe, batch.reset(64 * 1024))) {
                pipe.write(batch.array(), batch.size());
            }
        } catch (IOException ignored) {
            // The reader meets the same end, after any Close that the host sent before it.
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean nextBatch(ByteStream pipe, WireWriter batch) {
        lock.lock();
        try {
            while (link == pipe && !session.hasOutput()) {
                changed.awaitUninterruptibly();
            }
            if (link == pipe) {
                session.outbox().takeOutput(batch);
            }
            return link == pipe;
        } finally {
            lock.unlock();
        }
    }
}
