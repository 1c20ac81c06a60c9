package dev.stemcall.host.node;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.WorldEvents;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Failure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the scripts' hooks and timers for what happens in a node's world. */
record WorldHooks(LiveScripts scripts, DeclaredTimers timers) implements WorldEvents {
    @Override
    public boolean needsCreation(AreaHandle area) {
        return !scripts.bindings().of(Hook.AREA_CREATED).isEmpty();
    }

    @Override
    public void create(AreaHandle area, Consumer<@Nullable Failure> done) {
        scripts.bindings().fireUntilFailure(Hook.AREA_CREATED, done, area);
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
