package dev.stemcall.host.execution;

import dev.stemcall.host.backend.Cancellable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The versions of the scripts that a reload has replaced, and what keeps them in memory. Belongs to the script thread. */
public final class OldVersions {
    /**
     * The old versions at one moment.
     *
     * @param holders how many there are of each, such as "a repeating timer from connect (Game.js:4)"
     */
    public record Report(int versions, Map<String, Long> holders) {}

    private static final Logger LOG = LoggerFactory.getLogger(OldVersions.class);
    private static final long REFRESH_MILLIS = 1000;
    private static final int MAX_LOGGED_HOLDERS = 10;

    private final TimerQueue time;
    private final Map<VersionLifetime, Supplier<Stream<String>>> versions = new LinkedHashMap<>();
    private @Nullable Cancellable refresher;
    private volatile Report report = new Report(0, Map.of());

    OldVersions(TimerQueue time) {
        this.time = time;
    }

    /** At most a second old. Any thread. */
    public Report report() {
        return report;
    }

    /** Logs what holds this version and those before it. */
    void add(VersionLifetime version, Supplier<Stream<String>> holders) {
        versions.put(version, holders);
        if (refresher == null) {
            refresher = time.every(REFRESH_MILLIS, this::refresh);
        }
        refresh();
        LOG.atLevel(versions.size() > 1 ? Level.WARN : Level.INFO)
                .log(
                        "Old versions of the scripts still in memory: {}. They are held by: {}. Timers declared with a Timer tag don't hold old versions",
                        versions.size(),
                        report.holders.entrySet().stream()
                                .sorted(Map.Entry.<String, Long>comparingByValue()
                                        .reversed())
                                .limit(MAX_LOGGED_HOLDERS)
                                .map(holder -> holder.getValue() + " x " + holder.getKey())
                                .collect(Collectors.joining("; ")));
    }

    void remove(VersionLifetime version) {
        if (versions.remove(version) != null) {
            refresh();
        }
        if (versions.isEmpty() && refresher != null) {
            refresher.cancel();
            refresher = null;
        }
    }

    private void refresh() {
        report = new Report(
                versions.size(),
                versions.values().stream()
                        .flatMap(Supplier::get)
                        .collect(Collectors.groupingBy(holder -> holder, TreeMap::new, Collectors.counting())));
    }
}
