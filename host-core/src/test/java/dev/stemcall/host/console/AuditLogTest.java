package dev.stemcall.host.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.storage.Write;
import dev.stemcall.host.storage.memory.MemoryDatabase;
import dev.stemcall.host.storage.memory.MemoryStore;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AuditLogTest {
    private static final Operator OLGA = new Operator("olga", "127.0.0.1");

    private final TestDate date = new TestDate();
    private final MemoryStore store = new MemoryDatabase(date::epochMillis).open();
    private final AuditLog log = new AuditLog(store.saved(), date, new Random(1), 60_000);

    private List<String> targets(Page<AuditLog.Entry> page) {
        return page.rows().stream().map(AuditLog.Entry::target).toList();
    }

    @Test
    void theLatestComesFirstAcrossPagesAndRestarts() {
        for (int i = 0; i <= AuditLog.PAGE_SIZE; i++) {
            date.pause(i % 2);
            log.record(OLGA, "kick", "player " + i, "", () -> "");
        }
        AuditLog restarted = new AuditLog(store.saved(), date, new Random(2), 60_000);
        Page<AuditLog.Entry> first = restarted.list("", "");
        assertThat(targets(first)).hasSize(AuditLog.PAGE_SIZE).startsWith("player 50", "player 49", "player 48");
        assertThat(targets(restarted.list("", first.next()))).containsExactly("player 0");
        assertThat(targets(restarted.list("PLAYER 7", ""))).containsExactly("player 7");
    }

    @Test
    void withoutAnEntryNothingIsChanged() {
        List<String> changes = new ArrayList<>();
        store.injectFaults(() -> MemoryStore.Fault.UNREACHABLE);
        assertThatThrownBy(() -> log.record(OLGA, "kick", "ann", "", () -> changes.add("ann")))
                .hasMessageContaining("nothing was changed");
        store.injectFaults(() -> MemoryStore.Fault.NONE);
        log.record(OLGA, "kick", "bob", "", () -> changes.add("bob"));
        assertThat(changes).containsExactly("bob");
        assertThat(targets(log.list("", ""))).containsExactly("bob");
    }

    @Test
    void entriesOfVersion1AreReadAndLaterOnesAreNamed() {
        String first = """
                {"version":1,"millis":5,"operator":"o","address":"a","action":"ban","target":"t","detail":"d","outcome":"done"}""";
        store.saved()
                .commit(
                        "test",
                        1,
                        List.of(
                                new Write.Put("audit/a", 0, "entry", first.getBytes(StandardCharsets.UTF_8)),
                                new Write.Put(
                                        "audit/b", 0, "entry", "{\"version\":2}".getBytes(StandardCharsets.UTF_8))))
                .join();
        List<AuditLog.Entry> entries = log.list("", "").rows();
        assertThat(entries.getFirst()).isEqualTo(new AuditLog.Entry(1, 5, "o", "a", "ban", "t", "d", "done"));
        assertThat(entries.getLast().detail()).contains("format 2");
    }
}
