// The week's best throwers, from all arenas. Snowballs.js submits the scores.
///@ Leaderboard Hits Sum Reset Weekly Lazy
///@ RefType Leader(string nick, int32 hits)
///@ Property Arena Leader[] Leaders Sync Viewers
///@ Timer ShowLeaders 2s On Arena
class Leaders {
    @OnTimer
    void ShowLeaders(Arena arena) {
        def best = Host.await(Host.leaderboard('Hits').top(5))
        if (arena.players) {
            arena.Leaders = best.collect { [nick: it.data, hits: it.score as int] }
        }
    }
}
