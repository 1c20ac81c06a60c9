package dev.stemcall.integration.storage;

import static dev.stemcall.integration.storage.StorageSuite.failure;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.Write;
import dev.stemcall.wire.Code;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The contract of {@link SavedState} and {@link Accounts}. */
abstract class SavedStateSuite {
    private final StorageSuite database;
    private SavedState saved;
    private Accounts accounts;
    private long sequence;

    SavedStateSuite(StorageSuite database) {
        this.database = database;
    }

    @BeforeEach
    void connect() {
        saved = database.store.saved();
        accounts = saved.accounts();
    }

    static Write put(String owner, long entity, String property, String value) {
        return new Write.Put(owner, entity, property, value == null ? null : value.getBytes(UTF_8));
    }

    static Write call(String account, String onceKey, String payload) {
        return new Write.EnqueueCall(account, onceKey, payload.getBytes(UTF_8));
    }

    static List<String> rows(SavedState from, String owner) {
        return from.load(owner).join().stream()
                .map(row -> row.entity() + "." + row.property() + "=" + new String(row.value(), UTF_8))
                .toList();
    }

    /** Doesn't wait, because reads must see it anyway. */
    private void commit(Write... writes) {
        var _ = saved.commit("node", ++sequence, List.of(writes));
    }

    private List<String> calls(String account) {
        return saved.pendingCalls(account, 10).join().stream()
                .map(call -> new String(call.payload(), UTF_8))
                .toList();
    }

    @Test
    void writesApplyInOrderAndOwnersArePaged() {
        String odd = "area:'; --\0😀";
        commit(put("player:a", 0, "Gold", "1"), put("player:a", 0, "Gold", "2"), put("player:a", 0, "Bag", ""));
        commit(
                put(odd, 7, "Loot", "sword"),
                put(odd, 7, "Lock", "on"),
                put(odd, 8, "Loot", "x"),
                put(odd, 0, "Name", "y"));
        assertThat(rows(saved, "player:a")).containsExactly("0.Bag=", "0.Gold=2");
        commit(
                put("area:b", 7, "Loot", "stale"),
                new Write.MoveEntity(odd, 7, "area:b"),
                new Write.MoveEntity("area:b", 7, "area:b"),
                put("area:b", 7, "Lock", null),
                new Write.DeleteEntity(odd, 8),
                new Write.Erase("player:a"),
                put("player:a", 0, "Gold", "30"));
        assertThat(saved.scan("area:", "", 10).join()).containsExactly(odd, "area:b");
        assertThat(rows(saved, odd)).containsExactly("0.Name=y");
        assertThat(rows(saved, "area:b")).containsExactly("7.Loot=sword");
        assertThat(rows(saved, "player:a")).containsExactly("0.Gold=30");
        assertThat(saved.scan("", odd, 1).join()).containsExactly("area:b");
        commit(put("area:b", 7, "Loot", null));
        assertThat(saved.scan("", odd, 10).join()).containsExactly("player:a");
    }

    @Test
    void theLongestNamesFitAndLongerOnesNeverReachACommit() {
        String longest = new Random(1)
                .ints(StorageLimits.MAX_KEY_BYTES, '!', '~')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        Leaderboards.Board board = new Leaderboards.Board(longest, longest, 0);
        commit(
                put(longest, 1, longest, "x"),
                call(longest, longest, "y"),
                new Write.SubmitScore(board, longest, 1, null, Leaderboards.Operator.SUM, false));
        assertThat(saved.load(longest).join()).hasSize(1);
        assertThatThrownBy(() -> put(longest + "x", 0, "Gold", "1")).hasMessageContaining("over 1024 bytes");
        assertThatThrownBy(() -> call("ann", "\ud83d", "")).hasMessageContaining("half a surrogate");
        assertThatThrownBy(
                        () -> new Write.SubmitScore(board, "ann", Double.NaN, null, Leaderboards.Operator.SUM, false))
                .hasMessageContaining("finite");
    }

    @Test
    void aCommitIsAppliedOnceAndNeverBeforeItsPredecessor() {
        saved.commit("node", 1, List.of(call("ann", null, "first"))).join();
        SavedState reconnected = database.openStore().saved();
        reconnected.commit("node", 1, List.of(call("ann", null, "first"))).join();
        assertThat(failure(saved.commit("node", 3, List.of(call("ann", null, "third"))))
                        .code())
                .isEqualTo(Code.REFUSED);
        reconnected.commit("other", 1, List.of(call("ann", null, "other"))).join();
        assertThat(calls("ann")).containsExactly("first", "other");
        assertThat(List.of(
                        saved.reserveIds(10).join(),
                        reconnected.reserveIds(1).join(),
                        saved.reserveIds(5).join()))
                .containsExactly(1L, 11L, 12L);
    }

    @Test
    void aNodeWithoutItsLeaseWritesNothing() {
        assumeThat(database.store.shared()).isTrue();
        Leases leases = database.store.leases("game");
        long node = leases.join(LeasesSuite.LONG).join();
        SavedState fenced = database.store.fenced("game", node).saved();
        fenced.commit("node", 1, List.of(put("a", 0, "Gold", "1"))).join();
        leases.leave(node).join();
        assertThat(failure(fenced.commit("node", 2, List.of(put("a", 0, "Gold", "2")))))
                .hasMessageContaining("lost its lease");
        assertThat(failure(fenced.accounts().ban(new Accounts.Ban("a", "", 1)))).hasMessageContaining("lost its lease");
        assertThat(rows(saved, "a")).containsExactly("0.Gold=1");
    }

    @Test
    void callsWaitInOrderAndKeysAreRememberedForNinetyDays() throws SQLException {
        commit(
                call("bob", "order", "paid"),
                call("ann", "order", "gift"),
                call("bob", "order", "twice"),
                call("bob", null, "next"));
        assertThat(calls("bob")).containsExactly("paid", "next");
        assertThat(saved.accountsWithCalls("", 1).join()).containsExactly("ann");
        assertThat(saved.accountsWithCalls("ann", 5).join()).containsExactly("bob");
        List<SavedState.Call> taken = saved.pendingCalls("bob", 2).join();
        commit(taken.stream().map(call -> new Write.RemoveCall(call.id())).toArray(Write[]::new));
        assertThat(saved.accountsWithCalls("ann", 5).join()).isEmpty();

        database.ageOnceKeys(Duration.ofDays(89));
        commit(call("bob", "order", "too soon"));
        assertThat(saved.countCalls("bob").join()).isZero();
        database.ageOnceKeys(Duration.ofDays(2));
        commit(call("bob", "order", "again"));
        assertThat(saved.countCalls("bob").join()).isOne();
        assertThat(saved.pendingCalls("bob", 1).join().getFirst().id())
                .isGreaterThan(taken.getLast().id());
    }

    @Test
    void aLinkedIdentityMeansItsAccountEverywhere() {
        assertThat(accounts.find("guest").join()).isEqualTo(new Accounts.Identity("guest", false, false, null));
        commit(call("jwt", "order", "before"));
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(accounts.link("jwt", "guest", "guest", 0).join()).isEqualTo(Accounts.LinkResult.LINKED);
        }
        commit(call("jwt", "order", "twice"), call("jwt", null, "after"));
        assertThat(calls("guest")).containsExactly("before", "after");
        assertThat(calls("jwt")).isEmpty();
        assertThat(accounts.find("guest").join().retired()).isTrue();
        assertThat(accounts.linksTo("guest").join()).containsExactly("jwt");

        var _ = accounts.ban(new Accounts.Ban("jwt", "cheating", 50));
        Accounts.Ban ban = new Accounts.Ban("guest", "cheating", 50);
        assertThat(accounts.logIn("jwt").join()).isEqualTo(new Accounts.Identity("guest", true, false, ban));
        assertThat(accounts.bans("", 10).join()).containsExactly(ban);
        var _ = accounts.unban("jwt");
        assertThat(accounts.find("guest").join().ban()).isNull();
    }

    @Test
    void anIdentityThatIsInUseOrBannedCannotBeLinked() {
        accounts.logIn("veteran").join();
        accounts.ban(new Accounts.Ban("cheat", "why", 50)).join();
        assertThat(accounts.link("veteran", "guest", "guest", 0).join()).isEqualTo(Accounts.LinkResult.IN_USE);
        assertThat(accounts.link("cheat", "guest", "guest", 49).join()).isEqualTo(Accounts.LinkResult.BANNED);
        assertThat(accounts.find("guest").join().retired()).isFalse();
        assertThat(accounts.link("cheat", "guest", null, 50).join()).isEqualTo(Accounts.LinkResult.LINKED);
        assertThat(accounts.link("cheat", "another", null, 50).join()).isEqualTo(Accounts.LinkResult.IN_USE);

        Accounts elsewhere = database.openStore().saved().accounts();
        for (int i = 0; i < 10; i++) {
            CompletableFuture<Accounts.Identity> login = elsewhere.logIn("racer" + i);
            boolean linked = accounts.link("racer" + i, "guest", null, 0).join() == Accounts.LinkResult.LINKED;
            assertThat(login.join().account()).isEqualTo(linked ? "guest" : "racer" + i);
        }
    }
}
