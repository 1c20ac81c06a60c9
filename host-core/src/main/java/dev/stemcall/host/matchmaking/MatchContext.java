package dev.stemcall.host.matchmaking;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of one node's matchmaking share.
 *
 * @param resolver gives this node's handle for a player, even one that it hasn't heard of yet
 * @param patienceMillis how long a player's running call or hooks may take
 */
record MatchContext(
        World world,
        ScriptThread thread,
        NodeMessenger messenger,
        MatchNodes nodes,
        Function<Message.PlayerRef, @Nullable PlayerState> resolver,
        RandomGenerator random,
        long patienceMillis) {
    /** Null if the player has left. */
    @Nullable
    PlayerState find(Message.PlayerRef ref) {
        PlayerState player = resolver.apply(ref);
        return player == null || player.isDeparting() ? null : player;
    }

    /** Those who haven't left. */
    List<PlayerState> findAll(List<Message.PlayerRef> refs) {
        return refs.stream().map(this::find).filter(Objects::nonNull).toList();
    }

    /** Waiting is measured on the scripts' clock, which a test can move. */
    long gameMillis() {
        return TimeUnit.NANOSECONDS.toMillis(thread.gameTime().nanos());
    }
}
