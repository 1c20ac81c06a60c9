package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.TestDoubles;
import dev.stemcall.host.api.MockResponse;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawHttp;
import dev.stemcall.integration.kit.SqliteFile;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Nobody is told of a saved value before it is on disk. */
class HeldOutputTest extends OnBothBackends {
    private TestDoubles doubles;
    private SqliteFile database;

    private Project game(Project project) {
        return project.script("Held", language, """
                Property Player int32 Gold Sync Owner Persist
                Property Player int32 Steps Sync Owner Persist Lazy
                Leaderboard Wins Sum
                RemoteRequest Server Earn(string friend) -> int32
                RemoteRequest Server Guess() -> void
                RemoteRequest Server Peek(string account) -> int32
                RemoteRequest Server Win() -> void
                RemoteRequest Server Walk() -> int32
                RemoteRequest Server Stored() -> bool
                RemoteCall Client Earned()
                RemoteCall Server Steer() Input 1000
                Http POST /earn/:account Pay""", """
                on: { login: (account) => ({ account }) },
                server: {
                  Earn(player, friend) {
                    Host.findPlayer(friend)?.ClientCall.Earned();
                    Host.storage.put('earned', true);
                    Host.fetch('https://shop.example/');
                    console.log('> earned');
                    return ++player.Gold;
                  },
                  Guess(player) { player.Gold--; console.log('> guessed'); return new Refusal('wrong'); },
                  Peek(_, account) { console.log('> peeked'); return Host.findPlayer(account).Gold; },
                  Win(player) { Host.leaderboard('Wins').submit(player.account, 1); console.log('> won'); },
                  Walk: (player) => ++player.Steps,
                  Stored: async (_) => (await Host.storage.get('earned')) === true,
                  Steer(player) { player.Gold++; },
                },
                http: { Pay(request) { Host.findPlayer(request.params.account).Gold++; console.log('> paid'); } }""", """
                @On Map login(String account) { [account: account] }
                @ServerRemoteCall int Earn(Player player, String friend) {
                    Host.findPlayer(friend)?.ClientCall?.Earned()
                    Host.storage.put('earned', true)
                    Host.fetch('https://shop.example/')
                    println '> earned'
                    ++player.Gold
                }
                @ServerRemoteCall def Guess(Player player) { player.Gold--; println '> guessed'; new Refusal('wrong') }
                @ServerRemoteCall int Peek(Player p, String account) { println '> peeked'; Host.findPlayer(account).Gold }
                @ServerRemoteCall void Win(Player player) { Host.leaderboard('Wins').submit(player.account, 1); println '> won' }
                @ServerRemoteCall int Walk(Player player) { ++player.Steps }
                @ServerRemoteCall boolean Stored(Player p) { Host.await(Host.storage.get('earned')) == true }
                @ServerRemoteCall void Steer(Player player) { player.Gold++ }
                @HttpRoute void Pay(HttpRequest request) { Host.findPlayer(request.params.account).Gold++; println '> paid' }""");
    }

    @Override
    protected TestHost start(Project project) {
        database = new SqliteFile(project);
        doubles = new TestDoubles();
        doubles.fetches().add("https://shop.example/", new MockResponse(null, Map.of(), null, null));
        return game(project)
                .start(builder -> builder.testDoubles(doubles).development(true).manualClock());
    }

    @Test
    void allThatTellsOfASavedValueWaitsForTheDiskAndNothingElseDoes() {
        TestPlayer ann = host().connect("ann");
        TestPlayer friend = host().connect("friend");
        TestPlayer reader = host().connect("reader");
        TestPlayer guesser = host().connect("guesser");
        TestPlayer winner = host().connect("winner");
        TestPlayer walker = host().connect("walker");
        host().server().awaitRest();
        database.rejectSaves();

        CompletableFuture<Object> earned = ann.client().requestAsync("Earn", "friend");
        CompletableFuture<Object> later = ann.client().requestAsync("Walk");
        log.storyWith("earned");
        CompletableFuture<Object> peeked = reader.client().requestAsync("Peek", "ann");
        CompletableFuture<Object> guessed = guesser.client().requestAsync("Guess");
        CompletableFuture<Object> won = winner.client().requestAsync("Win");
        CompletableFuture<String> paid =
                CompletableFuture.supplyAsync(() -> RawHttp.send(host().port(), "POST /earn/guesser", ""));
        List.of("peeked", "guessed", "won", "paid").forEach(log::storyWith);
        log.await("A save failed");

        assertThat(walker.request("Walk")).isEqualTo(1);
        assertThat(walker.settle().get("Steps")).isEqualTo(1);
        List.of(ann, reader, guesser, winner).forEach(TestPlayer::settle);
        assertThat(List.of(earned, later, peeked, guessed, won, paid)).noneMatch(CompletableFuture::isDone);
        assertThat(ann.get("Gold")).isEqualTo(0);
        assertThat(friend.calls()).isEmpty();
        assertThat(doubles.fetches().fetches()).isEmpty();
        assertThat(database.run("SELECT key FROM stemcall_values")).isEmpty();

        database.acceptSaves();
        assertThat(List.of(Wait.of(earned), Wait.of(later), Wait.of(peeked))).containsOnly(1);
        assertFails(Code.REFUSED, () -> Wait.of(guessed));
        Wait.of(won);
        assertThat(Wait.of(paid)).startsWith("HTTP/1.1 204");
        assertThat(friend.nextCall()).isEqualTo("Earned()");
        assertThat(ann.settle().get("Gold")).isEqualTo(1);
        assertThat(walker.request("Stored")).isEqualTo(true);
        assertThat(doubles.fetches().fetches()).hasSize(1);
    }

    @Test
    void aLazyValueIsSavedWithinFiveSeconds() {
        host().connect("lazy").request("Walk");
        host().server().awaitRest();
        assertThat(database.saved()).doesNotContain("player:lazy Steps 010301000000");
        host().server().advanceClock(5000);
        assertThat(database.saved()).contains("player:lazy Steps 010301000000");
    }

    @Test
    void developmentWarnsOfAnInputThatKeepsWaiting() {
        TestPlayer player = host().connect("driver");
        for (int sent = 1; sent <= 20; sent++) {
            int gold = sent;
            player.call("Steer");
            Wait.until(() -> player.get("Gold").equals(gold), log::text);
        }
        assertThat(log.await("keeps waiting for the disk")).contains("Steer", "Player.Gold", "Persist Lazy");
    }

    @Test
    void afterALongOutageSavingStepsFailAndAreUndone() {
        Project project = game(project()).set("storage.max_stall_ms=200");
        TestHost host = project.start(builder -> builder.development(true));
        TestPlayer early = host.connect("early");
        TestPlayer late = host.connect("late");
        host.server().awaitRest();
        new SqliteFile(project).rejectSaves();
        CompletableFuture<Object> waiting = early.client().requestAsync("Guess");
        log.await("A save failed");
        long failedAt = System.nanoTime();
        Wait.until(() -> System.nanoTime() - failedAt > 200_000_000, log::text);

        assertThat(assertFails(Code.SCRIPT_ERROR, () -> late.request("Guess"))).contains("has not confirmed a save");
        assertThat(late.request("Walk")).isEqualTo(1);
        assertThat(late.request("Peek", "late")).isEqualTo(0);

        new SqliteFile(project).acceptSaves();
        assertFails(Code.REFUSED, () -> Wait.of(waiting));
        assertThat(late.request("Peek", "early")).isEqualTo(-1);
    }
}
