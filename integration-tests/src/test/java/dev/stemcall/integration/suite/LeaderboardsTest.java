package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.Code;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Leaderboards as scripts see them, on two nodes. */
class LeaderboardsTest extends OnBothBackends {
    private static final long DAY = Duration.ofDays(1).toMillis();

    @Override
    protected TestHost start(Project project) {
        return project.script("Ranks", language, """
                Leaderboard Lap Best Lowest
                Leaderboard Last Latest Lazy
                Leaderboard Wins Sum Reset Daily
                RemoteRequest Server Submit(string board, string division, string account, float64 score) -> int32
                RemoteRequest Server Top(string board, string division, int32 count, int32 offset) -> string
                RemoteRequest Server Near(string account) -> string
                RemoteRequest Server Remove(string account) -> bool
                RemoteRequest Server Before() -> string
                RemoteRequest Server Misuse(int32 how) -> void""", """
                server: {
                  async Submit(_, name, division, account, score) {
                    const board = Host.leaderboard(name, division);
                    board.submit(account, score, { score });
                    if (score < 0) throw new Refusal('no');
                    return (await board.get(account)).rank;
                  },
                  Top: async (_, name, division, count, offset) =>
                    (await Host.leaderboard(name, division).top(count, offset)).map((e) => e.rank + e.account + e.score + '/' + e.data.score).join(' '),
                  async Near(_, account) {
                    const lap = Host.leaderboard('Lap');
                    const ranks = (entries) => entries.map((e) => e.rank).join('');
                    return [ranks(await lap.around(account, 3)), ranks(await lap.among(['e', 'nobody', 'a', 'e'])), await lap.count()].join(' ');
                  },
                  async Remove(_, account) { Host.leaderboard('Lap').remove(account); return (await Host.leaderboard('Lap').get(account)) === null; },
                  Before: async (_) => (await Host.leaderboard('Wins').previous.top(9)).map((e) => e.account).join(' '),
                  Misuse: (_, how) => [
                    () => Host.leaderboard('None'),
                    () => Host.leaderboard('Lap').top(1001),
                    () => Host.leaderboard('Lap').submit('a', 1, 'x'.repeat(4096)),
                    () => Host.leaderboard('Lap').submit('a', NaN),
                    () => Host.leaderboard('Lap').previous.count(),
                    () => Host.leaderboard('Wins').previous.submit('a', 1),
                  ][how](),
                },
                on: {
                  async periodEnded(board) {
                    const [best] = await board.top(1);
                    if (best?.account === 'cat' && !(await Host.storage.get('tried'))) {
                      await Host.storage.put('tried', true);
                      throw new Error('not yet');
                    }
                    console.log('> ' + board.name + '/' + board.division + ' ' + (best?.account ?? 'nobody'));
                  },
                }""", """
                static final lap = Host.leaderboard('Lap')
                @ServerRemoteCall int Submit(Player p, String name, String division, String account, double score) {
                    def board = Host.leaderboard(name, division)
                    board.submit(account, score, [score: score as int])
                    if (score < 0) throw new Refusal('no')
                    Host.await(board.get(account)).rank
                }
                @ServerRemoteCall String Top(Player p, String name, String division, int count, int offset) {
                    Host.await(Host.leaderboard(name, division).top(count, offset)).collect { "$it.rank$it.account${it.score as int}/$it.data.score" }.join(' ')
                }
                @ServerRemoteCall String Near(Player p, String account) {
                    [Host.await(lap.around(account, 3))*.rank.join(''), Host.await(lap.among(['e', 'nobody', 'a', 'e']))*.rank.join(''), Host.await(lap.count())].join(' ')
                }
                @ServerRemoteCall boolean Remove(Player p, String account) { lap.remove(account); Host.await(lap.get(account)) == null }
                @ServerRemoteCall String Before(Player p) { Host.await(Host.leaderboard('Wins').previous.top(9))*.account.join(' ') }
                @ServerRemoteCall void Misuse(Player p, int how) {
                    [{ Host.leaderboard('None') }, { lap.top(1001) }, { lap.submit('a', 1, 'x' * 4096) }, { lap.submit('a', Double.NaN) },
                     { lap.previous.count() }, { Host.leaderboard('Wins').previous.submit('a', 1) }][how]()
                }
                @On void periodEnded(Leaderboard board) {
                    def best = Host.await(board.top(1))[0]
                    if (best?.account == 'cat' && !Host.await(Host.storage.get('tried'))) {
                        Host.await(Host.storage.put('tried', true))
                        throw new IllegalStateException('not yet')
                    }
                    println "> $board.name/$board.division ${best?.account ?: 'nobody'}"
                }""")
                .set("cluster.nodes=2")
                .start(builder -> builder.manualClock().development(true));
    }

    @Test
    void equalScoresKeepTheirOrderAcrossPages() {
        TestPlayer player = host().connect();
        for (String account : List.of("d", "b", "e", "c")) {
            player.request("Submit", "Lap", "", account, 7.0);
        }
        assertThat(player.request("Submit", "Lap", "", "a", 5.0)).isEqualTo(1);
        assertThat(player.request("Submit", "Lap", "", "d", 9.0)).isEqualTo(2);
        assertThat(player.request("Submit", "Lap", "hills", "d", 9.0)).isEqualTo(1);
        assertFails(Code.REFUSED, () -> player.request("Submit", "Lap", "", "c", -1.0));

        assertThat(player.request("Top", "Lap", "", 3, 0)).isEqualTo("1a5/5 2d7/7 3b7/7");
        assertThat(player.request("Top", "Lap", "", 3, 3)).isEqualTo("4e7/7 5c7/7");
        assertThat(player.request("Near", "b")).isEqualTo("234 14 5");
        assertThat(player.request("Remove", "b")).isEqualTo(true);
        assertThat(player.request("Near", "b")).isEqualTo(" 13 4");
    }

    @Test
    void aLazyScoreIsReadBackToo() {
        TestPlayer player = host().connect();
        player.request("Submit", "Last", "", "a", 9.0);
        player.request("Submit", "Last", "", "b", 5.0);
        assertThat(player.request("Submit", "Last", "", "a", 2.0)).isEqualTo(2);
    }

    @Test
    void badArgumentsAreNamed() {
        TestPlayer player = host().connect();
        List<String> causes = List.of(
                "no leaderboard is named None", "0 to 1000", "limit is 4096", "finite", "no Reset", "has ended");
        causes.forEach(cause -> assertThat(
                        assertFails(Code.SCRIPT_ERROR, () -> player.request("Misuse", causes.indexOf(cause))))
                .contains(cause));
    }

    @Test
    void periodEndedRunsForEachDivisionUntilItHasOnceSucceeded() {
        TestPlayer player = host().connect();
        player.request("Submit", "Wins", "", "ann", 3.0);
        player.request("Submit", "Wins", "", "bob", 2.0);
        player.request("Submit", "Wins", "", "bob", 2.0);
        player.request("Submit", "Wins", "gold", "cat", 1.0);
        assertThat(player.request("Top", "Wins", "", 1, 0)).isEqualTo("1bob4/2");

        host().server().advanceClock(DAY);
        assertThat(player.request("Top", "Wins", "", 1, 0)).isEqualTo("");
        assertThat(player.request("Before")).isEqualTo("bob ann");
        host().reload();
        host().server().advanceClock(DAY);

        assertThat(log.text()).containsOnlyOnce("not yet");
        assertThat(log.story()).containsExactly("Wins/ bob", "Wins/gold cat", "Wins/ nobody");
    }
}
