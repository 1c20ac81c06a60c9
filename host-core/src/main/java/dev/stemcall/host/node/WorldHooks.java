package dev.stemcall.host.node;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.matchmaking.MatchHooks;
import dev.stemcall.host.matchmaking.Matchmaking;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.WorldEvents;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the scripts' hooks and timers for what happens in a node's world. */
record WorldHooks(
        LiveScripts scripts,
        DeclaredTimers timers,
        Supplier<ObjectLoader> loader,
        BiConsumer<AreaHandle, PlayerState> summon,
        Supplier<Matchmaking> matchmaking)
        implements WorldEvents, MatchHooks {
    @Override
    public void seated(AreaHandle area, PlayerState player) {
        summon.accept(area, player);
    }

    @Override
    public boolean needsCreation(AreaHandle area) {
        boolean saved = loader.get().saves(area);
        if (saved) {
            loader.get().expect(area);
        }
        return saved || !scripts.bindings().of(Hook.AREA_CREATED).isEmpty();
    }

    @Override
    public void create(AreaHandle area, Consumer<@Nullable Failure> done) {
        Consumer<@Nullable Failure> hooks = failure -> {
            if (failure != null || !area.exists()) {
                done.accept(failure);
            } else {
                scripts.bindings()
                        .fireUntilFailure(
                                Hook.AREA_CREATED,
                                () -> loader.get().markCreated(area),
                                done,
                                area,
                                ObjectLoader.isNew(area));
            }
        };
        if (loader.get().saves(area)) {
            loader.get().load(area, hooks);
        } else {
            hooks.accept(null);
        }
    }

    @Override
    public void closed(AreaHandle area, Runnable done) {
        scripts.bindings().fire(Hook.AREA_CLOSED, done, area);
    }

    @Override
    public void entered(AreaHandle area, PlayerState player) {
        scripts.bindings().fire(Hook.ENTER_AREA, () -> matchmaking.get().entered(area, player), area, player);
    }

    @Override
    public void left(AreaHandle area, PlayerState player, Runnable done) {
        scripts.bindings().fire(Hook.LEAVE_AREA, done, area, player);
    }

    @Override
    public void started(WorldObject object) {
        timers.start(object);
    }

    @Override
    public void stopped(WorldObject object) {
        timers.stop(object);
    }

    @Override
    public void changed(AreaHandle area) {
        matchmaking.get().changed(area);
    }

    @Override
    public void leaving(PlayerState player) {
        matchmaking.get().leaving(player);
    }

    @Override
    public void matched(AreaHandle area, List<List<PlayerState>> teams, String queue) {
        scripts.bindings().fire(Hook.MATCHED, () -> {}, area, teams, queue);
    }

    @Override
    public void unmatched(PlayerState player, String reason) {
        scripts.bindings().fire(Hook.UNMATCHED, () -> {}, player, reason);
    }
}
