package dev.stemcall.host.world;

import dev.stemcall.contract.model.Call;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends scripts' calls. The world picks the receivers, and routing implements this to reach them. */
public interface CallSender {
    /** {@code subject} is the object that an {@code On} call would be addressed to. */
    @Nullable
    CompletableFuture<@Nullable Object> toClient(
            @Nullable PlayerState player, @Nullable WorldObject subject, Call call, @Nullable Object[] arguments);

    void toClients(Recipients to, Call call, @Nullable Object[] arguments);

    @Nullable
    CompletableFuture<@Nullable Object> toHome(WorldObject object, Call call, @Nullable Object[] arguments);

    /** To the clients in reach, and to the nodes that hold its subject. */
    void toAll(Recipients to, Call call, @Nullable Object[] arguments);
}
