package dev.stemcall.host.accounts;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Text;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** {@code Host.ban} and {@code Host.unban}. They start at once, and are never undone. Belongs to the node's thread. */
public final class Bans {
    private static final long ANSWER_MILLIS = 2000;

    private final CommitQueue queue;
    private final ScriptThread thread;
    private final NodeMessenger messenger;
    private final Directory directory;
    private final LoginLookup admission;
    private final BiConsumer<String, String> refuseLogins;

    /** {@code refuseLogins} ends an account's logins on this node, with a reason, even if they have no player yet. */
    public Bans(
            CommitQueue queue,
            ScriptThread thread,
            NodeMessenger messenger,
            Directory directory,
            LoginLookup admission,
            BiConsumer<String, String> refuseLogins) {
        this.queue = queue;
        this.thread = thread;
        this.messenger = messenger;
        this.directory = directory;
        this.admission = admission;
        this.refuseLogins = refuseLogins;
        messenger.on(Message.Banned.class, (_, news) -> enforce(news.account(), news.reason()));
    }

    /** For when the node's first scripts are live. */
    public void start() {
        admission.start(() -> directory.players().toList().forEach(player -> {
            var _ = announce(player.account());
        }));
    }

    /** Completes once the ban is on disk, and the other nodes know of it. With a null {@code until}, it never ends. */
    public CompletableFuture<@Nullable Void> ban(String account, String reason, @Nullable Instant until) {
        Accounts.Ban ban = new Accounts.Ban(
                checked(account),
                StorageLimits.name("a ban's reason", Text.wellFormed(reason)),
                until == null ? Accounts.Ban.FOREVER : until.toEpochMilli());
        admission.banned();
        if (ban.isActive(thread.dateMillis())) {
            kick(account, ban.reason());
        }
        return thread.onThread(queue.database().accounts().ban(ban)).thenCompose(_ -> announce(account));
    }

    public CompletableFuture<@Nullable Void> unban(String account) {
        return thread.trackWork(queue.database().accounts().unban(checked(account)));
    }

    private static String checked(String account) {
        if (account.isEmpty()) {
            throw new IllegalArgumentException("an account's name can't be empty");
        }
        return StorageLimits.name("an account's name", account);
    }

    /** The name may be that of a linked identity. */
    private CompletableFuture<@Nullable Void> announce(String name) {
        return thread.onThread(queue.database().accounts().find(name)).thenCompose(found -> {
            Accounts.Ban ban = found.ban();
            if (ban == null || !ban.isActive(thread.dateMillis())) {
                return CompletableFuture.completedFuture(null);
            }
            enforce(found.account(), ban.reason());
            messenger.tell(messenger.others(), new Message.Banned(found.account(), ban.reason()));
            return messenger.pingOthers(ANSWER_MILLIS);
        });
    }

    private void enforce(String account, String reason) {
        admission.banned();
        kick(account, reason);
        refuseLogins.accept(account, reason);
    }

    private void kick(String account, String reason) {
        PlayerState player = directory.findPlayer(account);
        if (player != null) {
            player.kick(reason);
        }
    }
}
