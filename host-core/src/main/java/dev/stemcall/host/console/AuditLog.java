package dev.stemcall.host.console;

import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.ThrottledLog;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The changes that operators have made, in the database, where scripts can't reach them. Each entry is a saved object
 * of its own, named so that the latest sorts first. Methods wait for the database. Any thread but a node's.
 */
final class AuditLog {
    static final int VERSION = 1;
    static final int PAGE_SIZE = 50;
    private static final int MAX_SEARCHED = 2000;
    private static final int MAX_TEXT_CHARS = 1000;
    private static final String PREFIX = "audit/";
    private static final String PROPERTY = "entry";
    private static final Logger LOG = LoggerFactory.getLogger(AuditLog.class);

    /** @param outcome empty while the change is being made, and so forever if the host died meanwhile */
    record Entry(
            int version,
            long millis,
            String operator,
            String address,
            String action,
            String target,
            String detail,
            String outcome) {
        Entry with(String result) {
            return new Entry(version, millis, operator, address, action, target, detail, cut(result));
        }

        boolean mentions(String lowerCase) {
            return String.join("\n", operator, address, action, target, detail, outcome)
                    .toLowerCase(Locale.ROOT)
                    .contains(lowerCase);
        }
    }

    private final SavedState saved;
    private final Clock clock;
    private final RandomGenerator random;
    private final long waitMillis;
    private final ReentrantLock writing = new ReentrantLock();
    private String writer = "";
    private long commits;
    private long entries;

    AuditLog(SavedState saved, Clock clock, RandomGenerator random, long waitMillis) {
        this.saved = saved;
        this.clock = clock;
        this.random = random;
        this.waitMillis = waitMillis;
    }

    /** Makes a change once its entry is on disk, and then adds the outcome. Without an entry, nothing is changed. */
    <T> T record(Operator operator, String action, String target, String detail, Supplier<T> change) {
        long now = clock.epochMillis();
        Entry entry =
                new Entry(VERSION, now, operator.name(), operator.address(), action, cut(target), cut(detail), "");
        String name = newName(now);
        try {
            write(name, entry);
        } catch (Failure failure) {
            throw failure.in("nothing was changed, because the audit log can't be written");
        }
        String outcome = "failed";
        try {
            T result = change.get();
            outcome = "done";
            return result;
        } catch (Failure | LoadFailed failure) {
            outcome = "failed: " + failure.getMessage();
            throw failure;
        } finally {
            finish(name, entry.with(outcome));
        }
    }

    private synchronized String newName(long nowMillis) {
        return PREFIX + "%016x-%016x-%08x".formatted(~nowMillis, ~entries++, random.nextInt());
    }

    private void finish(String name, Entry entry) {
        LOG.info(
                "Console: {}",
                ThrottledLog.oneLine(
                        String.join(" ", entry.operator(), entry.action(), entry.target(), entry.outcome())));
        try {
            write(name, entry);
        } catch (Failure failure) {
            LOG.warn("The audit log lacks the outcome of that change: {}", failure.reason());
        }
    }

    private void write(String name, Entry entry) {
        List<Write> writes =
                List.of(new Write.Put(name, 0, PROPERTY, JsonMapper.shared().writeValueAsBytes(entry)));
        writing.lock();
        try {
            if (commits == 0) {
                writer = "console-" + new UUID(random.nextLong(), random.nextLong());
            }
            ClusterQueries.await(saved.commit(writer, ++commits, writes), waitMillis);
        } catch (Failure failure) {
            // That commit may be missing, and no later one of the same writer could follow it.
            commits = 0;
            throw failure;
        } finally {
            writing.unlock();
        }
    }

    /** The latest entries before {@code after} that mention the text. A search that finds few ends its page early. */
    Page<Entry> list(String text, String after) {
        List<Entry> found = new ArrayList<>();
        String last = after;
        for (int searched = 0; searched < MAX_SEARCHED; searched += PAGE_SIZE + 1) {
            List<String> names = ClusterQueries.await(saved.scan(PREFIX, last, PAGE_SIZE + 1), waitMillis);
            for (String name : names) {
                if (found.size() == PAGE_SIZE) {
                    return new Page<>(found, last);
                }
                last = name;
                ClusterQueries.await(saved.load(name), waitMillis).stream()
                        .map(AuditLog::read)
                        .filter(entry -> entry.mentions(text.toLowerCase(Locale.ROOT)))
                        .forEach(found::add);
            }
            if (names.size() <= PAGE_SIZE) {
                return new Page<>(found, "");
            }
        }
        return new Page<>(found, last);
    }

    private static Entry read(SavedState.Row row) {
        JsonNode json = JsonMapper.shared().readTree(row.value());
        int version = json.path("version").asInt();
        return version == VERSION
                ? JsonMapper.shared().treeToValue(json, Entry.class)
                : new Entry(
                        version,
                        json.path("millis").asLong(0),
                        "",
                        "",
                        "unknown",
                        "",
                        "This entry has format " + version + ", from a later release.",
                        "");
    }

    private static String cut(String text) {
        return Text.wellFormed(text.length() > MAX_TEXT_CHARS ? text.substring(0, MAX_TEXT_CHARS) + "…" : text);
    }
}
