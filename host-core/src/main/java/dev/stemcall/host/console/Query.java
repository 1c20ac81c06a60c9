package dev.stemcall.host.console;

import dev.stemcall.host.execution.RecentErrors;
import dev.stemcall.host.matchmaking.QueueStats;
import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Leaderboards;
import java.lang.reflect.ParameterizedType;
import java.util.List;

/** What the console asks of a node, with the type of the answer. Both travel as messages do. */
sealed interface Query<A extends Record> {
    /** The node's figures. */
    record Overview() implements Query<NodeReport> {}

    record Errors() implements Query<ErrorList> {}

    record ErrorList(List<RecentErrors.Entry> entries) {}

    /**
     * The node's first objects of a family whose ids follow {@code after}.
     *
     * @param text part of an account, a name, a kind or a string property, or a whole id; empty for all
     * @param area 0, or the id of the area that they must be in
     */
    record Search(String family, String text, long area, long after) implements Query<ObjectPage> {}

    /** An object with all of its properties. Only its home finds it. */
    record Inspect(long id) implements Query<ObjectPage> {}

    /** For the object's home. */
    record Edit(long id, Assignment assignment) implements Query<Done> {}

    /** Like all that name an account, this finds its way from any node. */
    record InspectAccount(String account) implements Query<ObjectRow> {}

    record EditAccount(String account, Assignment assignment) implements Query<Done> {}

    record EraseAccount(String account) implements Query<Done> {}

    record Kick(String account, String reason) implements Query<Done> {}

    record Ban(Accounts.Ban ban) implements Query<Done> {}

    record Unban(String account) implements Query<Done> {}

    record RemoveScore(Leaderboards.Board board, String account) implements Query<Done> {}

    /** Saves what is lazy now. */
    record Flush() implements Query<Done> {}

    /** Only the node that makes the matches has tickets. */
    record Queues() implements Query<QueueList> {}

    record QueueList(List<QueueStats> queues) {}

    /** The admin handlers of the live scripts. */
    record Handlers() implements Query<HandlerList> {}

    record HandlerList(List<Handler> handlers) {}

    record Handler(String name, int arguments, String where) {}

    record Done() {}

    @SuppressWarnings("unchecked") // It is the argument for A in the query's declaration.
    default Class<A> answerType() {
        return (Class<A>) ((ParameterizedType) getClass().getGenericInterfaces()[0]).getActualTypeArguments()[0];
    }
}
