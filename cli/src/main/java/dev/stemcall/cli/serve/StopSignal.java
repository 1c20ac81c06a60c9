package dev.stemcall.cli.serve;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.host.Server;
import dev.stemcall.host.execution.Clock;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * SIGTERM, SIGINT and SIGHUP, as a request to stop cleanly; a second SIGTERM or SIGINT stops at once.
 * A shutdown hook would not do: it
 * runs beside the hooks of libraries that scripts still need, and it can't choose the exit status.
 */
final class StopSignal {
    private static final long STOP_AFTER_FAULT_MILLIS = 20_000;

    private final CountDownLatch asked = new CountDownLatch(1);
    private volatile @Nullable String fault;

    private StopSignal() {}

    static StopSignal install() throws ReflectiveOperationException {
        StopSignal stop = new StopSignal();
        handle("TERM", stop::signalled);
        handle("INT", stop::signalled);
        if (!System.getProperty("os.name").startsWith("Windows")) {
            // A terminal that closes sends two, one from the shell and one from the kernel.
            handle("HUP", stop.asked::countDown);
        }
        return stop;
    }

    /** By reflection, since javac's warning about {@code sun.misc.Signal} can't be suppressed. */
    private static void handle(String name, Runnable action) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object callback = Proxy.newProxyInstance(handler.getClassLoader(), new Class<?>[] {handler}, (_, _, _) -> {
            action.run();
            return null;
        });
        signal.getMethod("handle", signal, handler)
                .invoke(null, signal.getConstructor(String.class).newInstance(name), callback);
    }

    /** Asks for a stop if the host can't go on, or a thread dies for lack of memory. */
    void watch(Server server) {
        var _ = server.fatalFault().thenAccept(this::faulted);
        String outOfMemory = "a thread has run out of memory";
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            if (error instanceof OutOfMemoryError) {
                faulted(outOfMemory);
            }
            LoggerFactory.getLogger(StopSignal.class).error("{} has died", thread.getName(), error);
        });
        Thread.ofPlatform().daemon().name("exit-deadline").start(this::haltIfStuck);
    }

    private void faulted(String why) {
        fault = why;
        asked.countDown();
    }

    /** Without memory, an orderly stop may never end. Sleeping needs none, unlike waiting on a latch. */
    private void haltIfStuck() {
        Runtime runtime = Runtime.getRuntime();
        // Loads the classes that halting needs.
        runtime.removeShutdownHook(Thread.currentThread());
        while (fault == null) {
            Clock.SYSTEM.pause(2000);
        }
        Clock.SYSTEM.pause(STOP_AFTER_FAULT_MILLIS);
        runtime.halt(1);
    }

    /** Fails the command if it was the host that asked for the stop. */
    void throwIfFaulted() {
        if (fault != null) {
            throw new CommandFailed("stopped, because " + fault);
        }
    }

    void await() throws InterruptedException {
        asked.await();
    }

    /** True once a stop has been asked for. */
    boolean await(Duration longest) throws InterruptedException {
        return asked.await(longest.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void signalled() {
        if (asked.getCount() == 0) {
            Runtime.getRuntime().halt(1);
        }
        asked.countDown();
    }
}
