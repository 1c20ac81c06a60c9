package dev.stemcall.scriptclient;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.api.BaseArea;
import dev.stemcall.host.api.BaseEntity;
import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.api.BasePlayer;
import dev.stemcall.host.api.Side;
import dev.stemcall.host.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** {@code Host} on a client. Belongs to the script thread. */
public final class ClientHost implements BaseHost {
    private final ClientWorld world;
    private final Settings settings;

    public ClientHost(ClientWorld world, Settings settings) {
        this.world = world;
        this.settings = settings;
    }

    @Override
    public Side side() {
        return Side.CLIENT;
    }

    @Override
    public Map<String, @Nullable Object> settings() {
        return settings.game();
    }

    @Override
    public List<BasePlayer> players() {
        return world.all(BasePlayer.class, Family.PLAYER);
    }

    @Override
    public List<BaseArea> areas() {
        return world.all(BaseArea.class, Family.AREA);
    }

    @Override
    public @Nullable BasePlayer player(long id) {
        return world.find(BasePlayer.class, id);
    }

    @Override
    public @Nullable BaseEntity entity(long id) {
        return world.find(BaseEntity.class, id);
    }

    @Override
    public @Nullable BaseArea findArea(String kind, String name) {
        return areas().stream()
                .filter(area -> area.kind().equals(kind) && area.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    @Override
    public CompletableFuture<@Nullable Void> sleep(long millis) {
        return world.thread().sleep(millis);
    }
}
