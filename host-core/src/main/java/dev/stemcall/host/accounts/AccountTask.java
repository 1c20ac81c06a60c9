package dev.stemcall.host.accounts;

import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Failure;

/** Work for an account's player, which is loaded for it if it is offline. One of the methods is called, between steps. */
public interface AccountTask {
    /** The player stays loaded on this node until {@code done} runs. */
    void run(PlayerState player, Runnable done);

    /** Another node has the account. */
    void elsewhere(long node);

    /** NotFound if the account has never logged in. */
    void failed(Failure failure);
}
