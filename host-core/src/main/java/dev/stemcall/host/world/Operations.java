package dev.stemcall.host.world;

import dev.stemcall.host.api.SeenArea;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.transaction.Journal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The world's operations, as a player, area or entity calls them. Those objects hold state, and the world has the rules. */
interface Operations {
    long self();

    Journal journal();

    CallSender sends();

    /** Throws while scripts load, and on other threads. */
    void requireScriptThread();

    dev.stemcall.host.state.Properties newProperties(WorldObject object);

    void changing(WorldObject object, Slot slot);

    void readingSaved(WorldObject object);

    void changed(WorldObject object, Slot slot);

    /** Throws unless this is a kind with a Location. */
    void requireLocated(String kind);

    void open(AreaHandle area);

    CompletableFuture<@Nullable Void> add(AreaHandle area, List<PlayerState> players, boolean spectators);

    CompletableFuture<@Nullable Void> remove(AreaHandle area, PlayerState player);

    EntityState spawn(AreaHandle area, String kind, Map<String, ?> properties, @Nullable PlayerState owner);

    void relabel(AreaHandle area, Map<String, String> labels, boolean locked);

    void destroy(AreaHandle area);

    void erase(AreaHandle area);

    void setOwner(EntityState entity, @Nullable PlayerState owner);

    void setVisibleTo(EntityState entity, @Nullable List<PlayerState> players);

    CompletableFuture<@Nullable Void> moveTo(EntityState entity, AreaHandle area);

    void destroy(EntityState entity);

    void kick(PlayerState player, String reason);

    CompletableFuture<@Nullable Void> link(String account, String token);

    SeenArea asSeenBy(AreaHandle area, PlayerState player);

    void teleport(WorldObject object, Map<String, ?> values);
}
