package dev.stemcall.host.console;

import dev.stemcall.host.backend.Section;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.MessageCodec;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.RecentErrors;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.host.matchmaking.QueueStats;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers the console's queries on one node, and passes them to the others. Belongs to the node's thread. */
public final class NodeConsole {
    private static final Map<String, Class<?>> QUERIES = Stream.of(Query.class.getPermittedSubclasses())
            .collect(Collectors.toUnmodifiableMap(Class::getSimpleName, type -> type));

    private final ScriptThread thread;
    private final NodeMessenger messenger;
    private final Directory directory;
    private final Supplier<Bindings> bindings;
    private final NodeHistory history;
    private final NodeAccounts accounts;
    private final Changes changes;
    private final Supplier<List<QueueStats>> queues;

    public NodeConsole(
            ScriptThread thread,
            NodeMessenger messenger,
            Directory directory,
            Supplier<Bindings> bindings,
            NodeHistory history,
            NodeAccounts accounts,
            Changes changes,
            Supplier<List<QueueStats>> queues) {
        this.queues = queues;
        this.thread = thread;
        this.messenger = messenger;
        this.directory = directory;
        this.bindings = bindings;
        this.history = history;
        this.accounts = accounts;
        this.changes = changes;
        messenger.on(Message.ConsoleQuery.class, this::receive);
    }

    public void start() {
        history.sample();
        thread.realTime().everyAligned(NodeHistory.SAMPLE_MILLIS, history::sample);
    }

    /** Any thread. */
    ScriptThread thread() {
        return thread;
    }

    /** The live nodes, this one first. */
    List<Long> nodes() {
        return Stream.concat(Stream.of(messenger.self()), messenger.others().stream())
                .toList();
    }

    /** The answer is still encoded, so that another thread can do the decoding. */
    void ask(long node, Query<?> query, long timeoutMillis, CompletableFuture<byte[]> answer) {
        Message message =
                new Message.ConsoleQuery(query.getClass().getSimpleName(), 0, MessageCodec.toBytes((Record) query));
        messenger.ask(node, message, timeoutMillis, new ReplyCallback() {
            @Override
            public void replied(WireReader result) {
                answer.complete(result.copy(result.remaining()));
            }

            @Override
            public void failed(Failure failure) {
                answer.completeExceptionally(failure);
            }
        });
    }

    private void receive(ReplyContext context, Message.ConsoleQuery message) {
        Class<?> type = QUERIES.get(message.name());
        if (type == null) {
            throw new Failure(Code.PROTOCOL, "this node's release doesn't know the query " + message.name());
        }
        Request request = new Request(context, message, messenger);
        RecentErrors errors = thread.errors().recent();
        switch ((Query<?>) MessageCodec.fromBytes(type, message.body())) {
            case Query.Overview _ -> request.reply(history.report(messenger.self(), directory.areas(), errors.total()));
            case Query.Errors _ -> request.reply(new Query.ErrorList(errors.entries()));
            case Query.Search search -> new ObjectSearch(search, directory, thread, request::reply).run();
            case Query.Inspect it -> request.reply(inspect(it.id()));
            case Query.Edit it -> changes.make(() -> it.assignment().applyTo(require(it.id())), request::done);
            case Query.InspectAccount it -> accounts.inspect(it.account(), request);
            case Query.EditAccount it -> accounts.edit(it.account(), it.assignment(), request);
            case Query.EraseAccount it -> accounts.erase(it.account(), request, 0);
            case Query.Kick it -> changes.make(() -> accounts.kick(it.account(), it.reason()), request::done);
            case Query.Ban it -> accounts.ban(it.ban(), request);
            case Query.Unban it -> accounts.unban(it.account(), request);
            case Query.RemoveScore it ->
                changes.make(() -> changes.removeScore(it.board(), it.account()), request::done);
            case Query.Flush _ -> changes.flush(request::done);
            case Query.Queues _ -> request.reply(new Query.QueueList(queues.get()));
            case Query.Handlers _ -> request.reply(handlers());
        }
    }

    private Optional<WorldObject> find(long id) {
        return directory.find(id, WorldObject.class).filter(ObjectSearch::isHere);
    }

    private WorldObject require(long id) {
        return find(id).filter(WorldObject::isReady)
                .orElseThrow(() -> new Failure(Code.NOT_FOUND, "the object is gone, moving or still loading"));
    }

    private ObjectPage inspect(long id) {
        List<ObjectRow> rows = find(id).map(ObjectRow::whole).stream().toList();
        return new ObjectPage(rows, rows.size());
    }

    private Query.HandlerList handlers() {
        return new Query.HandlerList(bindings.get().in(Section.ADMIN).stream()
                .map(binding -> new Query.Handler(
                        binding.signature().name(),
                        binding.signature().parameters().size(),
                        binding.origin().toString()))
                .sorted(Comparator.comparing(Query.Handler::name))
                .toList());
    }
}
