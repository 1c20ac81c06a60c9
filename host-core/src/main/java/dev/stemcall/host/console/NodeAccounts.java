package dev.stemcall.host.console;

import dev.stemcall.host.accounts.AccountTask;
import dev.stemcall.host.accounts.Bans;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers queries about an account, online or not, at the node that has it. Belongs to the node's thread. */
public final class NodeAccounts {
    private static final long LEAVING_POLL_MILLIS = 100;
    private static final int MAX_KICKS = 300;

    private final ScriptThread thread;
    private final Directory directory;
    private final BiConsumer<String, AccountTask> tasks;
    private final Changes changes;

    private final Bans bans;

    public NodeAccounts(
            ScriptThread thread,
            Directory directory,
            BiConsumer<String, AccountTask> tasks,
            Changes changes,
            Bans bans) {
        this.bans = bans;
        this.thread = thread;
        this.directory = directory;
        this.tasks = tasks;
        this.changes = changes;
    }

    void inspect(String account, Request request) {
        withPlayer(account, request, player -> request.reply(ObjectRow.whole(player)));
    }

    void edit(String account, Assignment assignment, Request request) {
        withPlayer(account, request, player -> changes.make(() -> assignment.applyTo(player), request::done));
    }

    void kick(String account, String reason) {
        PlayerState player = findOnline(account);
        if (player == null) {
            throw new Failure(Code.NOT_FOUND, "the account is not online");
        }
        player.kick(reason);
    }

    void ban(Accounts.Ban ban, Request request) {
        request.doneAfter(bans.ban(ban.account(), ban.reason(), Instant.ofEpochMilli(ban.untilMillis())), thread);
    }

    void unban(String account, Request request) {
        request.doneAfter(bans.unban(account), thread);
    }

    private @Nullable PlayerState findOnline(String account) {
        PlayerState player = directory.findPlayer(account);
        return player == null || player.isOffline() ? null : player;
    }

    /** A task would wait forever for an online player of a game that saves none. */
    private void withPlayer(String account, Request request, Consumer<PlayerState> use) {
        PlayerState online = findOnline(account);
        if (online != null && online.isLocal()) {
            use.accept(online);
            return;
        }
        runTask(account, request, request.context()::failed, (player, done) -> {
            try {
                request.context().attempt(() -> use.accept(player));
            } finally {
                thread.defer(done);
            }
        });
    }

    /** Kicks the player, and waits until it has left, so that nothing saves it again. */
    void erase(String account, Request request, int kicks) {
        PlayerState online = findOnline(account);
        if (kicks == MAX_KICKS) {
            request.context()
                    .failed(new Failure(Code.TIMEOUT, "the player has not left; ban the account, and try again"));
            return;
        }
        Runnable later = () -> thread.realTime().after(LEAVING_POLL_MILLIS, () -> erase(account, request, kicks + 1));
        if (online != null) {
            changes.make(() -> online.kick("this account is being erased"), later);
            return;
        }
        changes.flush(() -> {
            var _ = changes.scoresOf(account)
                    .whenComplete((scores, error) -> thread.submit(() -> {
                        if (error == null) {
                            eraseOffline(account, scores, request, later);
                        } else {
                            request.context()
                                    .failed(new Failure(
                                            Code.UNAVAILABLE, "the database can't be read; try again later"));
                        }
                    }));
        });
    }

    private void eraseOffline(String account, List<Leaderboards.Score> scores, Request request, Runnable later) {
        if (findOnline(account) != null) {
            later.run();
            return;
        }
        // The account is held while a task hears that it doesn't exist or doesn't load, so it can be erased then too.
        Consumer<Failure> notLoaded = failure -> {
            if (failure.code() == Code.UNAVAILABLE) {
                request.context().failed(failure);
            } else {
                request.context().attempt(() -> changes.erase(account, null, scores, request::done));
            }
        };
        runTask(account, request, notLoaded, (player, done) -> {
            if (player.isOffline()) {
                request.context().attempt(() -> changes.erase(account, player, scores, request::done));
            } else {
                later.run();
            }
            thread.defer(done);
        });
    }

    private void runTask(
            String account, Request request, Consumer<Failure> failed, BiConsumer<PlayerState, Runnable> run) {
        tasks.accept(account, new AccountTask() {
            @Override
            public void run(PlayerState player, Runnable done) {
                run.accept(player, done);
            }

            @Override
            public void elsewhere(long node) {
                request.passTo(node);
            }

            @Override
            public void failed(Failure failure) {
                failed.accept(failure);
            }
        });
    }
}
