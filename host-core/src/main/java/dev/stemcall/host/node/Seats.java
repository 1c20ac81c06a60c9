package dev.stemcall.host.node;

import dev.stemcall.host.cluster.AccountLeases;
import dev.stemcall.host.routing.Routes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each account to one player at a time, in the whole cluster. Belongs to the node's thread. */
final class Seats {
    /** An account's player, and the newer login that waits for it to have left. */
    private static final class Seat {
        PlayerLifecycle.Login current;

        /** Null while the account is being claimed. */
        @Nullable
        PlayerLifecycle player;

        PlayerLifecycle.@Nullable Login next;

        /** Other nodes that wait for the account. */
        final List<Runnable> evictors = new ArrayList<>(0);

        Seat(PlayerLifecycle.Login current) {
            this.current = current;
        }
    }

    private final PlayerLifecycle.Shared shared;
    private final Routes routes;
    private final @Nullable AccountLeases leases;
    private final Map<String, Seat> seats = new LinkedHashMap<>();

    /** A node that is alone has no leases. */
    Seats(PlayerLifecycle.Shared shared, Routes routes, @Nullable AccountLeases leases) {
        this.shared = shared;
        this.routes = routes;
        this.leases = leases;
        if (leases != null) {
            leases.onEviction(this::evict);
        }
    }

    int size() {
        return seats.size();
    }

    List<PlayerLifecycle> players() {
        return seats.values().stream()
                .map(seat -> seat.player)
                .filter(Objects::nonNull)
                .toList();
    }

    PlayerLifecycle.@Nullable Login loginOf(String account) {
        Seat seat = seats.get(account);
        return seat == null ? null : seat.current;
    }

    void seat(PlayerLifecycle.Login login) {
        if (login.session().hasEnded()) {
            return;
        }
        Seat seat = seats.get(login.account());
        if (seat == null) {
            seat = new Seat(login);
            seats.put(login.account(), seat);
            claim(seat);
        } else {
            replace(seat, login);
        }
    }

    private void claim(Seat seat) {
        PlayerLifecycle.Login login = seat.current;
        Runnable connect = () -> routes.whenOpen(() -> {
            if (login.session().hasEnded()) {
                vacate(seat);
            } else {
                seat.player = new PlayerLifecycle(shared, login, () -> vacate(seat));
                seat.player.connect();
            }
        });
        if (leases != null && login.mayRecur()) {
            leases.claim(login.account(), () -> !login.session().hasEnded(), connect);
        } else {
            connect.run();
        }
    }

    private static void replace(Seat seat, PlayerLifecycle.@Nullable Login next) {
        seat.current.replace();
        if (seat.next != null) {
            seat.next.replace();
        }
        seat.next = next;
    }

    /** The account has logged in at another node. */
    private void evict(String account, Runnable done) {
        Seat seat = seats.get(account);
        if (seat == null) {
            release(account, true, done);
        } else {
            seat.evictors.add(done);
            replace(seat, null);
        }
    }

    private void release(String account, boolean claimed, Runnable done) {
        if (leases != null && claimed) {
            leases.release(account, done);
        } else {
            done.run();
        }
    }

    /** The seat's player has left completely, or never came. */
    private void vacate(Seat seat) {
        seat.player = null;
        if (seat.next == null) {
            seats.remove(seat.current.account());
            release(seat.current.account(), seat.current.mayRecur(), () -> seat.evictors.forEach(Runnable::run));
        } else {
            seat.current = seat.next;
            seat.next = null;
            claim(seat);
        }
    }
}
