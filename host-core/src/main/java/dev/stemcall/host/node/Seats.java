package dev.stemcall.host.node;

import dev.stemcall.host.accounts.AccountTask;
import dev.stemcall.host.cluster.AccountLeases;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.persistence.RowFormat;
import dev.stemcall.host.persistence.SaveTracker;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each account to one player at a time, in the whole cluster. It takes the account's lease, loads the player, and lets go
 * only when what the player saved is on disk. Belongs to the node's thread.
 */
final class Seats {
    private final PlayerLifecycle.Shared shared;
    private final World world;
    private final ObjectLoader loader;
    private final SaveTracker saves;
    private final CommitQueue commits;
    private final Routes routes;
    private final @Nullable AccountLeases leases;
    private final Map<String, Seat> seats = new LinkedHashMap<>();
    private Consumer<String> onArrival = _ -> {};
    private ObjLongConsumer<Login> sendLogin = (_, _) -> {};
    private boolean closed;

    /** A node that is alone has no leases. */
    Seats(
            PlayerLifecycle.Shared shared,
            SaveTracker saves,
            CommitQueue commits,
            Routes routes,
            @Nullable AccountLeases leases) {
        this.shared = shared;
        this.world = shared.world();
        this.loader = shared.loader();
        this.saves = saves;
        this.commits = commits;
        this.routes = routes;
        this.leases = leases;
        if (leases != null) {
            leases.onEviction(this::evict);
        }
    }

    /** {@code listener} hears of each saved account whose player can run tasks from now on. */
    void onArrival(Consumer<String> listener) {
        onArrival = listener;
    }

    /** {@code forward} takes a login to the node where its player waits for it. */
    void forwardLoginsWith(ObjLongConsumer<Login> forward) {
        sendLogin = forward;
    }

    @Nullable
    PlayerLifecycle lifecycleOf(PlayerState player) {
        Seat seat = seats.get(player.account());
        return seat != null && player.equals(seat.player) ? seat.lifecycle : null;
    }

    int size() {
        return seats.size();
    }

    List<PlayerLifecycle> players() {
        return seats.values().stream()
                .map(seat -> seat.lifecycle)
                .filter(Objects::nonNull)
                .toList();
    }

    @Nullable
    Login loginOf(String account) {
        Seat seat = seats.get(account);
        return seat == null ? null : seat.login;
    }

    /** Ends the account's logins, whether or not they have a player yet. */
    void refuse(String account, String reason) {
        Seat seat = seats.get(account);
        if (seat != null) {
            Stream.of(seat.next, seat.login)
                    .filter(Objects::nonNull)
                    .forEach(login -> login.session().end(Code.REFUSED, reason));
        }
    }

    /** No more offline players are loaded, as the node is stopping. */
    void close() {
        closed = true;
    }

    void seat(Login login) {
        if (login.session().hasEnded()) {
            return;
        }
        Seat seat = seats.get(login.account());
        if (seat == null) {
            seat = new Seat(login.account());
            seats.put(seat.account, seat);
            logIn(seat, login);
        } else {
            replace(seat, login);
        }
    }

    private void logIn(Seat seat, Login login) {
        int generation = ++seat.generation;
        seat.login = login;
        BooleanSupplier wanted =
                () -> seat.generation == generation && !login.session().hasEnded();
        Runnable load = () -> {
            if (seat.generation != generation) {
                return;
            } else if (!loader.savesPlayers() || !login.mayRecur() || !wanted.getAsBoolean()) {
                connect(seat, login, List.of(), !login.mayRecur());
                return;
            }
            loader.read(RowFormat.ofPlayer(seat.account), rows -> connect(seat, login, rows, true), failure -> {
                login.session().end(failure.code(), failure.reason());
                vacate(seat);
            });
        };
        if (leases != null && login.mayRecur()) {
            seat.leased = true;
            leases.claim(seat.account, wanted, load, node -> {
                seat.leased = false;
                sendLogin.accept(login, node);
                vacate(seat);
            });
        } else {
            load.run();
        }
    }

    /** {@code complete} says whether these rows are all that is saved. */
    private void connect(Seat seat, Login login, List<SavedState.Row> rows, boolean complete) {
        routes.whenOpen(() -> {
            if (login.session().hasEnded()) {
                vacate(seat);
                return;
            } else if (loader.savesPlayers() && !complete) {
                logIn(seat, login);
                return;
            }
            PlayerState player = world.players().admit(login.account(), login.roles(), login.session());
            PlayerLifecycle lifecycle = occupy(seat, player);
            lifecycle.connect(loader.savesPlayers() ? loader.load(player, rows) : null);
            advance(seat);
        });
    }

    private PlayerLifecycle occupy(Seat seat, PlayerState player) {
        seat.player = player;
        seat.lifecycle = new PlayerLifecycle(shared, player, new PlayerLifecycle.Listener() {
            @Override
            public void freed() {
                advance(seat);
            }

            @Override
            public boolean hasRunningTask() {
                return seat.runningTasks > 0;
            }

            @Override
            public void arrived() {
                if (seat.isWanted()) {
                    makeRoom(seat);
                }
                advance(seat);
                if (player.saved() != null) {
                    onArrival.accept(seat.account);
                }
            }

            @Override
            public void left() {
                seat.lifecycle = null;
                advance(seat);
            }
        });
        return seat.lifecycle;
    }

    private void replace(Seat seat, @Nullable Login next) {
        if (seat.next != null) {
            seat.next.replace();
        }
        seat.next = next;
        makeRoom(seat);
        advance(seat);
    }

    /** Ends the session of the seat's player. One that is between two nodes is left alone until it has arrived. */
    private void makeRoom(Seat seat) {
        if (seat.login == null || (seat.lifecycle != null && seat.lifecycle.isInTransit())) {
            return;
        } else if (seat.lifecycle != null && !seat.evictors.isEmpty()) {
            seat.lifecycle.dismiss();
        }
        seat.login.replace();
    }

    /** The account has logged in at another node. */
    private void evict(String account, ReplyContext request) {
        Seat seat = seats.get(account);
        if (seat == null) {
            Objects.requireNonNull(leases).release(account, request::done);
        } else if (seat.expected || (seat.lifecycle != null && seat.lifecycle.isInTransit())) {
            request.failed(new Failure(Code.UNAVAILABLE, "the player is moving"));
        } else if (seat.lifecycle != null && seat.lifecycle.rejoinMillis() > 0) {
            // A node that is stopping is about to move the player, and the login then finds it at its new home.
            request.failed(new Failure(closed ? Code.UNAVAILABLE : Code.REFUSED, "the player waits here"));
        } else {
            seat.evictors.add(request::done);
            replace(seat, null);
        }
    }

    /** The account's player is on its way to this node, and its lease with it. A login that was claiming that waits for it. */
    void expect(String account) {
        Seat seat = seats.computeIfAbsent(account, Seat::new);
        seat.generation++;
        seat.expected = true;
        seat.leased = true;
        if (seat.login != null && seat.next == null) {
            seat.next = seat.login;
        }
        seat.login = null;
    }

    void stopExpecting(String account) {
        Seat seat = Objects.requireNonNull(seats.get(account));
        seat.expected = false;
        vacate(seat);
    }

    PlayerLifecycle takeOver(PlayerState player, Login login) {
        Seat seat = Objects.requireNonNull(seats.get(login.account()));
        seat.expected = false;
        seat.login = login;
        return occupy(seat, player);
    }

    /** The player has left for another node. {@code send} runs once what it saved is on disk, and runs its argument when done. */
    void handOver(String account, Consumer<Runnable> send) {
        Seat seat = Objects.requireNonNull(seats.get(account));
        int generation = ++seat.generation;
        seat.player = null;
        seat.lifecycle = null;
        seat.login = null;
        commits.whenCommitted(() -> send.accept(() -> {
            if (seat.generation == generation) {
                vacate(seat);
            }
        }));
    }

    /** Runs a task on the account's player, which is loaded if it is offline. A login meanwhile waits. */
    void runTask(String account, AccountTask task) {
        Seat seat = seats.get(account);
        PlayerState online = seat == null ? world.directory().findPlayer(account) : null;
        if (seat != null) {
            seat.tasks.add(task);
            advance(seat);
        } else if (online != null && !online.isDeparting()) {
            task.elsewhere(online.home());
        } else if (closed) {
            task.failed(new Failure(Code.UNAVAILABLE, Shutdown.REASON));
        } else {
            seat = new Seat(account);
            seats.put(account, seat);
            seat.tasks.add(task);
            claimOffline(seat);
        }
    }

    private void claimOffline(Seat seat) {
        int generation = ++seat.generation;
        if (leases == null) {
            loadOffline(seat);
            return;
        }
        seat.leased = true;
        leases.tryClaim(seat.account, holder -> {
            if (seat.generation != generation) {
                return;
            } else if (holder == world.self()) {
                loadOffline(seat);
                return;
            }
            seat.leased = holder == 0;
            Failure unreachable = new Failure(Code.UNAVAILABLE, "the database can't be reached; try again later");
            seat.failTasks(holder == 0 ? task -> task.failed(unreachable) : task -> task.elsewhere(holder));
            vacate(seat);
        });
    }

    private void loadOffline(Seat seat) {
        Consumer<Failure> fail = failure -> {
            seat.failTasks(task -> task.failed(failure));
            vacate(seat);
        };
        loader.read(
                RowFormat.ofPlayer(seat.account),
                rows -> routes.whenOpen(() -> {
                    if (!ObjectLoader.wasCreated(rows)) {
                        fail.accept(new Failure(Code.NOT_FOUND, "this account has never logged in"));
                        return;
                    }
                    PlayerState player = world.players().offline(seat.account);
                    Failure failure = loader.load(player, rows);
                    if (failure != null) {
                        world.players().dropOffline(player);
                        fail.accept(failure);
                    } else {
                        seat.player = player;
                        startTasks(seat, player);
                        advance(seat);
                    }
                }),
                fail);
    }

    /** Starts the tasks that may start, and unloads a player whom nothing needs any more. */
    private void advance(Seat seat) {
        PlayerState player = seat.player;
        if (player == null) {
            return;
        } else if (seat.lifecycle != null) {
            advanceOnline(seat, seat.lifecycle);
        } else if (seat.lifecycle == null && player.isOffline() && !seat.isWanted() && !closed) {
            startTasks(seat, player);
        }
        if (seat.lifecycle == null && seat.runningTasks == 0 && player.equals(seat.player)) {
            seat.player = null;
            saves.unloaded(player);
            if (player.isOffline()) {
                world.players().dropOffline(player);
            } else if (loader.savesPlayers() && seat.login != null && !seat.login.mayRecur()) {
                saves.erase(seat.account);
            }
            vacate(seat);
        }
    }

    private void advanceOnline(Seat seat, PlayerLifecycle lifecycle) {
        Login next = seat.next;
        if (next != null && lifecycle.awaitsLogin()) {
            seat.next = null;
            if (!next.session().hasEnded()) {
                seat.login = next;
                lifecycle.rejoin(next);
            }
        }
        lifecycle.proceedIfQuiet();
        if (lifecycle.equals(seat.lifecycle)
                && lifecycle.destination == null
                && !lifecycle.isInTransit()
                && !ObjectLoader.isNew(lifecycle.player())) {
            startTasks(seat, lifecycle.player());
        }
    }

    private void startTasks(Seat seat, PlayerState player) {
        for (AccountTask task = seat.tasks.poll(); task != null; task = seat.tasks.poll()) {
            seat.runningTasks++;
            AccountTask starting = task;
            shared.thread()
                    .defer(() -> routes.whenOpen(() -> starting.run(player, () -> {
                        seat.runningTasks--;
                        advance(seat);
                    })));
        }
    }

    /** The seat has no player. Once what that saved is on disk, the account goes to whoever waits for it. */
    private void vacate(Seat seat) {
        int generation = ++seat.generation;
        seat.login = null;
        commits.whenCommitted(() -> {
            Login next = seat.next;
            if (seat.generation != generation) {
                return;
            } else if (next != null) {
                seat.next = null;
                logIn(seat, next);
                return;
            }
            seats.remove(seat.account);
            Runnable released = () -> {
                seat.evictors.forEach(Runnable::run);
                seat.failTasks(task -> runTask(seat.account, task));
            };
            if (leases != null && seat.leased) {
                leases.release(seat.account, released);
            } else {
                released.run();
            }
        });
    }
}
