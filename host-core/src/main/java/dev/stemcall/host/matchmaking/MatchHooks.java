package dev.stemcall.host.matchmaking;

import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import java.util.List;

/** The scripts' hooks for queues. They are called between steps. */
public interface MatchHooks {
    void matched(AreaHandle area, List<List<PlayerState>> teams, String queue);

    void unmatched(PlayerState player, String reason);
}
