package dev.stemcall.host.node;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.persistence.Loader;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.WorldEvents;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Failure;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the scripts' hooks and timers for what happens in a node's world. */
record WorldHooks(
        LiveScripts scripts, DeclaredTimers timers, Supplier<Loader> loader, BiConsumer<AreaHandle, PlayerState> summon)
        implements WorldEvents {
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
                                Loader.isNew(area));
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
        scripts.bindings().fire(Hook.ENTER_AREA, () -> {}, area, player);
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
}
