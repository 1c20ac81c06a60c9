package dev.stemcall.host.world;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.execution.TimerQueue;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Closes the areas that have been empty for their kind's {@code CloseWhenEmpty}. Belongs to the node's thread. */
final class IdleAreas {
    /** For an area that matchmaking made, unless its kind says otherwise. */
    private static final long MATCH_MILLIS = 30_000;

    private record Countdown(long millis, Cancellable timer) {}

    private final TimerQueue gameTime;
    private final Consumer<AreaHandle> close;
    private final Map<AreaHandle, Countdown> countdowns = new HashMap<>();

    IdleAreas(TimerQueue gameTime, Consumer<AreaHandle> close) {
        this.gameTime = gameTime;
        this.close = close;
    }

    /** Follows a committed change in an area's members, state or declaration. */
    void update(AreaHandle area) {
        boolean empty = area.state == AreaHandle.State.OPEN
                && area.isLocal()
                && area.replica().players().isEmpty();
        long declared = empty ? area.declaration().closeWhenEmptyMillis() : 0;
        long millis = empty && declared == 0 && area.isMatch() ? MATCH_MILLIS : declared;
        Countdown running = countdowns.get(area);
        if (running != null && running.millis() != millis) {
            running.timer().cancel();
            countdowns.remove(area);
        }
        if (millis > 0 && !countdowns.containsKey(area)) {
            countdowns.put(area, new Countdown(millis, gameTime.after(millis, () -> {
                countdowns.remove(area);
                close.accept(area);
            })));
        }
    }
}
