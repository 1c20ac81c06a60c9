package dev.stemcall.host.replication;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.World;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Makes sure that every node finds an area by the time a client hears of it. The step that opens an area tells them its name, and
 * its output waits for their answers.
 */
final class AreaAnnouncements {
    /** A node that has died must not hold output up for its whole lease. */
    private static final long PATIENCE_MILLIS = 500;

    private final NodeMessenger messenger;
    private final ScriptThread thread;
    private final Map<Long, Set<Long>> awaitedByTicket = new HashMap<>();

    AreaAnnouncements(World world, NodeMessenger messenger, ScriptThread thread) {
        this.messenger = messenger;
        this.thread = thread;
        // These bypass held messages, which may be waiting for them.
        messenger.on(Message.Named.class, (context, news) -> {
            world.areas().expect(world.areas().handle(news.kind(), news.name()));
            messenger.tellAtOnce(context.from(), new Message.NameHeard(news.ticket()));
        });
        messenger.on(Message.NameHeard.class, (context, answer) -> {
            Set<Long> awaited = awaitedByTicket.get(answer.ticket());
            if (awaited != null && awaited.remove(context.from()) && awaited.isEmpty()) {
                release(answer.ticket());
            }
        });
    }

    /** While the step that opened the area commits. */
    void announce(AreaHandle area) {
        if (messenger.others().isEmpty()) {
            return;
        }
        long ticket = thread.journal().gate().newTicket();
        thread.journal().holdOutput(ticket);
        awaitedByTicket.put(ticket, new HashSet<>(messenger.others()));
        messenger
                .others()
                .forEach(node -> messenger.tellAtOnce(node, new Message.Named(area.kind(), area.name(), ticket)));
        thread.realTime().after(PATIENCE_MILLIS, () -> release(ticket));
    }

    private void release(long ticket) {
        if (awaitedByTicket.remove(ticket) != null) {
            thread.journal().gate().release(ticket);
        }
    }

    boolean isIdle() {
        return awaitedByTicket.isEmpty();
    }
}
