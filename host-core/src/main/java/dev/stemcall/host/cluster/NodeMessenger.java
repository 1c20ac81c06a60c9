package dev.stemcall.host.cluster;

import dev.stemcall.host.bus.Bus;
import dev.stemcall.host.bus.Mailbox;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.HStringTable;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.transaction.Effect;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import io.netty.util.collection.LongObjectHashMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Messages and requests between this node and the live ones, itself included. Those from one node arrive once and in
 * order, and never inside running script code. A node alone has a messenger too, with nobody else to write to. Belongs to the
 * node's thread.
 */
public final class NodeMessenger {
    /** For a request that only the receiver's answer or death may end. */
    public static final long NO_TIMEOUT = Long.MAX_VALUE;

    /** With this much on its way to one node, clients are read no further. */
    private static final long CONGESTED_BYTES = Mailbox.MAX_UNACKED_BYTES / 8;

    /** With this much, scripts' sends fail. The rest of the mailbox is for keeping the world's copies right. */
    private static final long FULL_BYTES = Mailbox.MAX_UNACKED_BYTES / 2;

    private final ScriptThread thread;
    private final HStringTable hstrings;
    private final Runnable requestFlush;
    private final Map<Class<?>, BiConsumer<ReplyContext, Message>> handlers = new HashMap<>();
    private final ClusterMembers roster = new ClusterMembers();
    private final LongObjectHashMap<PeerChannel> lines = new LongObjectHashMap<>();
    private final WireWriter scratch = new WireWriter();
    private final PeerChannel own;
    private Consumer<String> onOverflow = _ -> {};
    private BooleanSupplier mayAct = () -> true;
    private @Nullable Mailbox mailbox;

    private int reportedLoad;
    private long sent;
    private long received;
    private boolean open;
    private boolean congested;

    /** {@code requestFlush} must lead to {@link #flush} by the end of the turn. */
    public NodeMessenger(ScriptThread thread, HStringTable hstrings, Runnable requestFlush) {
        this.thread = thread;
        this.hstrings = hstrings;
        this.requestFlush = requestFlush;
        this.own = new PeerChannel(thread.realTime());
        roster.observe(new Lines());
        on(
                Message.Replied.class,
                (request, reply) -> answerOf(request, reply.ticket()).replied(new WireReader(reply.result())));
        on(
                Message.Failed.class,
                (request, fail) ->
                        answerOf(request, fail.ticket()).failed(new Failure(Code.of(fail.code()), fail.reason())));
        on(Message.Ping.class, (request, _) -> request.done());
        on(Message.Texts.class, (_, news) -> news.texts().forEach(hstrings::learn));
        on(Message.Draining.class, (request, _) -> roster.markDraining(request.from()));
        on(Message.Load.class, (request, news) -> roster.setLoad(request.from(), news.load()));
        on(Message.Bye.class, (request, _) -> roster.lose(request.from()));
    }

    /** A handler that throws a {@code Failure} answers with it. */
    public <M extends Message> void on(Class<M> type, BiConsumer<ReplyContext, M> handler) {
        handlers.put(type, (request, message) -> handler.accept(request, type.cast(message)));
    }

    public ClusterMembers roster() {
        return roster;
    }

    /** Starts listening as {@code node}. What arrives waits until {@link #open}, and is handled only while it has its lease. */
    void connect(long node, Bus bus, BooleanSupplier hasLease, Consumer<String> overflow) {
        mayAct = hasLease;
        Mailbox box = new Mailbox(node, bus, thread::submit, this::receive);
        roster.join(node);
        mailbox = box;
        onOverflow = overflow;
        thread.realTime().every(Mailbox.TICK_MILLIS, () -> {
            flush();
            box.tick(TimeUnit.NANOSECONDS.toMillis(thread.clock().nanos()));
        });
    }

    /** What other nodes send waits from now on, until {@link #open}. */
    public void pause() {
        open = false;
    }

    public void open() {
        open = true;
        retryPostponed();
    }

    public long self() {
        return roster.self();
    }

    /** The other live nodes, ascending. Not a copy. */
    public Set<Long> others() {
        return roster.others();
    }

    /** Tells everyone how busy this node is, if that has changed. */
    public void reportLoad(int load) {
        if (load != reportedLoad) {
            reportedLoad = load;
            tell(others(), new Message.Load(load));
        }
        roster.setLoad(self(), load);
    }

    /** Tells everyone that this node takes no more areas. */
    public void drain() {
        roster.markDraining(self());
        tell(others(), new Message.Draining());
    }

    /** Does nothing if the node is dead. */
    public void tell(long node, Message message) {
        send(node, 0, message);
    }

    /** Sends ahead of the messages that wait for a ticket. Not to this node. */
    public void tellAtOnce(long node, Message message) {
        PeerChannel line = meet(node);
        if (line != null) {
            byte[] bytes = encode(0, message);
            post(node, bytes);
        }
    }

    /** Encodes the message once. This node is skipped. */
    public void tell(Collection<Long> nodes, Message message) {
        byte[] bytes = null;
        for (long node : nodes) {
            if (node != self()) {
                bytes = bytes == null ? encode(0, message) : bytes;
                transmit(node, bytes);
            }
        }
    }

    /** With a null answer, the same as {@link #tell(long, Message)}. */
    public void ask(long node, Message message, long timeoutMillis, @Nullable ReplyCallback answer) {
        PeerChannel line = meet(node);
        if (answer == null) {
            tell(node, message);
        } else if (line == null) {
            answer.failed(new Failure(Code.UNAVAILABLE, "node " + node + " is gone"));
        } else {
            int ticket = line.requests.nextTicket();
            send(node, ticket, message);
            line.requests.add(ticket, timeoutMillis, answer);
        }
    }

    /** Completes once each other node has answered, and so has said all that it had to say, or the time is up. */
    public CompletableFuture<@Nullable Void> pingOthers(long timeoutMillis) {
        return CompletableFuture.allOf(others().stream()
                .map(node -> {
                    CompletableFuture<@Nullable Void> heard = new CompletableFuture<>();
                    Runnable done = () -> heard.complete(null);
                    ask(node, new Message.Ping(), timeoutMillis, ReplyCallback.of(done, _ -> done.run()));
                    return heard;
                })
                .toArray(CompletableFuture<?>[]::new));
    }

    /** The same answer, which fails by itself if the time runs out first. */
    public ReplyCallback timed(long timeoutMillis, ReplyCallback answer) {
        int ticket = own.requests.nextTicket();
        own.requests.add(ticket, timeoutMillis, answer);
        return own.requests.answering(ticket);
    }

    public int openRequests(long node) {
        PeerChannel line = lineTo(node);
        return line == null ? 0 : line.requests.size();
    }

    /** Whether no other node owes this one an answer. */
    public boolean isAnswered() {
        return others().stream().allMatch(node -> openRequests(node) == 0);
    }

    public boolean hasRoom(long node) {
        return unackedBytes(node) < FULL_BYTES;
    }

    private long unackedBytes(long node) {
        PeerChannel line = lines.get(node);
        return mailbox == null || line == null ? 0 : mailbox.unackedBytes(node) + line.heldBytes + line.reservedBytes;
    }

    /** Throws Unavailable if a script has to hold back what it has for this node. */
    public void requireRoom(long node) {
        if (!hasRoom(node)) {
            throw new Failure(Code.UNAVAILABLE, "node " + node + " is not keeping up with its messages");
        }
    }

    /** {@link #requireRoom}, for a message that leaves at the commit. It counts from now, or one step could overflow the channel. */
    public void reserve(long node, int bytes) {
        requireRoom(node);
        PeerChannel line = lines.get(node);
        if (line != null) {
            line.reservedBytes += bytes;
            Runnable release = () -> line.reservedBytes -= bytes;
            thread.journal().record(Effect.of(release, release));
        }
    }

    /** Makes sure that this turn ends with a {@link #flush}, which shares new hstrings. */
    public void flushSoon() {
        requestFlush.run();
    }

    /** Makes the next messages to these nodes wait for a ticket, as all do for that of the step which sends them. */
    public void holdUntil(long ticket, Collection<Long> nodes) {
        for (long node : nodes) {
            PeerChannel line = node == self() ? null : meet(node);
            if (line != null) {
                line.ticket = Math.max(line.ticket, ticket);
            }
        }
    }

    /** Sends this turn's messages. */
    public void flush() {
        if (mailbox != null) {
            lines.entries().forEach(entry -> shareTexts(entry.key(), entry.value()));
            mailbox.flush();
            congested = mostUnackedBytes() > CONGESTED_BYTES;
        }
    }

    /** Whether some node is falling behind. */
    public boolean isCongested() {
        return congested;
    }

    long mostUnackedBytes() {
        long most = 0;
        for (long node : others()) {
            most = Math.max(most, unackedBytes(node));
        }
        return most;
    }

    public long sent() {
        return sent;
    }

    public long received() {
        return received;
    }

    public void retryPostponed() {
        thread.defer(() -> List.copyOf(others()).forEach(this::handleHeld));
    }

    /** Null for a node that is known to be dead. */
    private @Nullable PeerChannel meet(long node) {
        if (lineTo(node) == null) {
            roster.meet(node);
        }
        return lineTo(node);
    }

    /** Keeps a line to each node of the roster. */
    private final class Lines implements ClusterMembers.Observer {
        @Override
        public void met(long node) {
            lines.put(node, new PeerChannel(thread.realTime()));
            tell(node, roster.isDraining() ? new Message.Draining() : new Message.Load(reportedLoad));
        }

        @Override
        public void lost(long node) {
            Objects.requireNonNull(mailbox).forget(node);
            lines.remove(node).cut(node);
            retryPostponed();
        }
    }

    void close() {
        if (mailbox != null) {
            mailbox.close();
        }
        roster.leave();
        lines.clear();
        mailbox = null;
    }

    private @Nullable PeerChannel lineTo(long node) {
        return node == self() ? own : lines.get(node);
    }

    private ReplyCallback answerOf(ReplyContext request, int ticket) {
        return Objects.requireNonNull(lineTo(request.from())).requests.answering(ticket);
    }

    private void send(long node, int ticket, Message message) {
        if (node == self()) {
            own.ticket = Math.max(own.ticket, thread.journal().ticket());
            thread.journal()
                    .gate()
                    .whenOpen(
                            own.ticket,
                            () -> thread.defer(() -> handle(new ReplyContext(this, node, ticket), message)));
        } else {
            transmit(node, encode(ticket, message));
        }
    }

    private byte[] encode(int ticket, Message message) {
        MessageCodec.write(message, scratch.reset(64 * 1024).int32(ticket));
        return scratch.toBytes();
    }

    private void transmit(long node, byte[] bytes) {
        PeerChannel line = meet(node);
        if (line != null) {
            shareTexts(node, line);

            line.ticket = Math.max(line.ticket, thread.journal().ticket());
            if (line.heldBytes == 0 && thread.journal().gate().isOpen(line.ticket)) {
                post(node, bytes);
            } else {
                line.heldBytes += bytes.length;
                thread.journal().gate().whenOpen(line.ticket, () -> {
                    line.heldBytes -= bytes.length;
                    post(node, bytes);
                });
            }
        }
    }

    private void post(long node, byte[] bytes) {
        if (mailbox != null && lines.containsKey(node)) {
            try {
                mailbox.send(node, bytes);
                sent++;
            } catch (Failure overflow) {
                onOverflow.accept(overflow.reason());
            }
            requestFlush.run();
        }
    }

    private void shareTexts(long node, PeerChannel line) {
        if (line.textsSent < hstrings.size()) {
            List<String> texts = IntStream.range(line.textsSent, hstrings.size())
                    .mapToObj(hstrings::textAt)
                    .toList();
            line.textsSent = hstrings.size();
            tell(node, new Message.Texts(texts));
        }
    }

    private void receive(long node, byte[] bytes) {
        PeerChannel line = meet(node);
        received++;
        if (line != null) {
            line.held.add(bytes);
            if (line.held.size() == 1) {
                handleHeld(node);
            }
        }
    }

    private void handleHeld(long node) {
        for (PeerChannel line = lines.get(node);
                open && line != null && !line.held.isEmpty() && mayAct.getAsBoolean();
                line = lines.get(node)) {
            byte[] bytes = line.held.remove();
            WireReader in = new WireReader(bytes);
            ReplyContext request = new ReplyContext(this, node, in.int32());
            ScriptThread.guarded(() -> handle(request, MessageCodec.read(in)));
            if (request.postponed) {
                line.held.addFirst(bytes);
                return;
            }
        }
    }

    private void handle(ReplyContext request, Message message) {
        request.attempt(
                () -> Objects.requireNonNull(handlers.get(message.getClass())).accept(request, message));
    }
}
