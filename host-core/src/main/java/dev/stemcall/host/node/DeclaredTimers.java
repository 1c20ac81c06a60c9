package dev.stemcall.host.node;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Timer;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.host.world.WorldObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs the Timer tags. An object's timers count from when it is ready. A tick is skipped while the one before is still
 * awaiting, and a reload keeps the phase of each timer whose period is the same. Belongs to the node's thread.
 */
final class DeclaredTimers {
    /** The key of the timers that belong to no object. */
    private static final String NO_KIND = "";

    private final ScriptThread thread;
    private final LiveScripts scripts;
    private final Routes routes;
    private final List<Ticker> ownTickers = new ArrayList<>();
    private final Map<WorldObject, List<Ticker>> tickersByObject = new LinkedHashMap<>();
    private Map<String, List<Timer>> timersByKind = Map.of();
    private boolean halted;

    DeclaredTimers(ScriptThread thread, LiveScripts scripts, Routes routes) {
        this.thread = thread;
        this.scripts = scripts;
        this.routes = routes;
    }

    void adopt(Contract contract) {
        timersByKind = contract.timers().stream()
                .collect(Collectors.groupingBy(timer -> Objects.requireNonNullElse(timer.on(), NO_KIND)));
        update(null, ownTickers);
        tickersByObject.forEach(this::update);
    }

    void start(WorldObject object) {
        update(object, tickersByObject.computeIfAbsent(object, _ -> new ArrayList<>(0)));
    }

    void stop(WorldObject object) {
        List<Ticker> tickers = tickersByObject.remove(object);
        if (tickers != null) {
            tickers.forEach(ticker -> ticker.entry.cancel());
        }
    }

    void halt() {
        halted = true;
    }

    private void update(@Nullable WorldObject object, List<Ticker> tickers) {
        List<Timer> wanted = timersByKind.getOrDefault(object == null ? NO_KIND : object.kind(), List.of());
        for (Ticker ticker : List.copyOf(tickers)) {
            if (wanted.stream().noneMatch(ticker::runs)) {
                ticker.entry.cancel();
                tickers.remove(ticker);
            }
        }
        for (Timer timer : wanted) {
            if (tickers.stream().noneMatch(ticker -> ticker.runs(timer))) {
                tickers.add(new Ticker(timer, object));
            }
        }
    }

    private final class Ticker {
        final Cancellable entry;
        private final Timer timer;
        private final @Nullable WorldObject object;
        private final HandlerCallback ending = HandlerCallback.either(() -> running = false);
        private long lastRunNanos = thread.gameTime().nanos();
        private boolean running;

        Ticker(Timer timer, @Nullable WorldObject object) {
            this.timer = timer;
            this.object = object;
            this.entry = thread.gameTime().every(timer.periodMillis(), this::tick);
        }

        boolean runs(Timer other) {
            return timer.name().equals(other.name()) && timer.periodMillis() == other.periodMillis();
        }

        private void tick() {
            Binding handler = scripts.bindings().find(Section.TIMERS, timer.name());
            if (handler == null || running || halted || routes.isHeld()) {
                return;
            }
            long now = thread.gameTime().nanos();
            double seconds = (now - lastRunNanos) / 1e9;
            lastRunNanos = now;
            running = true;
            thread.startTrimmed(
                    handler, object == null ? new Object[] {seconds} : new Object[] {object, seconds}, ending);
        }
    }
}
