package dev.stemcall.host.console;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.persistence.RowFormat;
import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The page's requests about accounts, online or not. Any thread but a node's. */
final class AccountsApi {
    private static final int PAGE_SIZE = 50;

    record ScoreJson(Leaderboards.Board board, String period, double score, Value data) {}

    /**
     * What is known of an account besides its properties.
     *
     * @param identities those that are linked to it
     * @param waitingCalls durable calls that have not been applied
     */
    record Standing(
            String account,
            List<String> identities,
            Accounts.@Nullable Ban ban,
            long waitingCalls,
            List<ScoreJson> scores) {}

    /** @param problem why there is no player */
    record Details(Standing standing, @Nullable ObjectRow player, String problem) {}

    private final SavedState saved;
    private final ClusterQueries cluster;
    private final AuditLog audit;
    private final Clock clock;
    private final long waitMillis;

    AccountsApi(SavedState saved, ClusterQueries cluster, AuditLog audit, Clock clock, long waitMillis) {
        this.saved = saved;
        this.cluster = cluster;
        this.audit = audit;
        this.clock = clock;
        this.waitMillis = waitMillis;
    }

    Map<String, Endpoint> endpoints() {
        return Map.of(
                "accounts", this::list,
                "account", this::details,
                "bans", this::bans,
                "edit-account",
                        request -> change(
                                request,
                                "edit",
                                request.assignment().toString(),
                                account -> cluster.ask(new Query.EditAccount(account, request.assignment()))),
                "kick",
                        request -> change(
                                request,
                                "kick",
                                request.reason(),
                                account -> cluster.ask(new Query.Kick(account, request.reason()))),
                "ban", this::ban,
                "unban", request -> change(request, "unban", "", account -> cluster.ask(new Query.Unban(account))),
                "export", request -> change(request, "export", "", this::export),
                "erase", request -> change(request, "erase", "", this::erase));
    }

    private <T extends @Nullable Object> T await(CompletableFuture<T> work) {
        return ClusterQueries.await(work, waitMillis);
    }

    /** A linked identity stands for its account. */
    private Object change(ApiRequest request, String action, String detail, Function<String, Object> change) {
        String account = await(saved.accounts().find(request.account())).account();
        return audit.record(request.operator(), action, account, detail, () -> change.apply(account));
    }

    private Object list(ApiRequest request) {
        String after = request.text("after").isEmpty() ? "" : RowFormat.ofPlayer(request.name("after"));
        List<String> found =
                await(saved.scan(RowFormat.ofPlayer(request.name("search")), after, PAGE_SIZE + 1)).stream()
                        .map(owner -> owner.substring(RowFormat.PLAYERS.length()))
                        .toList();
        return Page.of(found, PAGE_SIZE, account -> account);
    }

    /** The database lists the bans after a name, so one of exactly that name is looked up. */
    private Object bans(ApiRequest request) {
        String prefix = request.name("search");
        String after = request.name("after");
        Stream<Accounts.Ban> exact = after.isEmpty() && !prefix.isEmpty()
                ? Stream.ofNullable(await(saved.accounts().find(prefix)).ban())
                        .filter(ban -> ban.account().equals(prefix))
                : Stream.empty();
        Stream<Accounts.Ban> following =
                await(saved.accounts().bans(after.isEmpty() ? prefix : after, PAGE_SIZE + 1)).stream()
                        .filter(ban -> ban.account().startsWith(prefix));
        return Page.of(Stream.concat(exact, following).toList(), PAGE_SIZE, Accounts.Ban::account);
    }

    private Details details(ApiRequest request) {
        Standing standing = standing(request.account());
        try {
            return new Details(standing, cluster.ask(new Query.InspectAccount(standing.account())), "");
        } catch (Failure failure) {
            return new Details(standing, null, failure.code() == Code.NOT_FOUND ? "" : failure.reason());
        }
    }

    private Standing standing(String name) {
        Accounts.Identity identity = await(saved.accounts().find(name));
        Accounts.Ban ban = identity.ban();
        return new Standing(
                identity.account(),
                await(saved.accounts().linksTo(identity.account())),
                ban != null && ban.isActive(clock.epochMillis()) ? ban : null,
                await(saved.countCalls(identity.account())),
                await(saved.leaderboards().scoresOf(identity.account())).stream()
                        .sorted(Comparator.comparing(score -> score.board().toString()))
                        .map(score -> new ScoreJson(
                                score.board(),
                                LeaderboardsApi.periodName(score.board().period()),
                                score.score(),
                                Value.ofStored(score.data())))
                        .toList());
    }

    private Object ban(ApiRequest request) {
        long minutes = request.number("minutes");
        if (minutes < 0 || minutes > Integer.MAX_VALUE) {
            throw Failure.malformed("a ban lasts a number of minutes, or for ever with 0");
        }
        long until = minutes == 0 ? Accounts.Ban.FOREVER : clock.epochMillis() + minutes * 60_000;
        String detail =
                request.reason() + (minutes == 0 ? " (for ever)" : " (until " + Instant.ofEpochMilli(until) + ")");
        return change(
                request,
                "ban",
                detail,
                account -> cluster.ask(new Query.Ban(new Accounts.Ban(account, request.reason(), until))));
    }

    /** All that is on disk, with what the scripts no longer declare. The text is for a file, so it is plain JSON. */
    private Object export(String account) {
        flush();
        ObjectNode file =
                JsonNodeFactory.instance.objectNode().put("version", 1).put("account", account);
        Standing standing = standing(account);
        standing.identities().forEach(file.putArray("identities")::add);
        ObjectNode properties = file.putObject("properties");
        await(saved.load(RowFormat.ofPlayer(account))).stream()
                .filter(row -> !row.property().startsWith("$"))
                .forEach(row -> properties.set(
                        row.property(), Value.ofStored(row.value()).plainJson()));
        ArrayNode scores = file.putArray("scores");
        standing.scores()
                .forEach(score -> scores.addObject()
                        .put("leaderboard", score.board().name())
                        .put("division", score.board().division())
                        .put("period", score.period())
                        .put("score", score.score())
                        .set("data", score.data().plainJson()));
        return Map.of("json", file.toPrettyString());
    }

    private Object erase(String account) {
        flush();
        return cluster.ask(new Query.EraseAccount(account));
    }

    /** Any node may have a lazy value or score of the account. */
    private void flush() {
        List<Long> silent = cluster.askAll(new Query.Flush()).silent();
        if (!silent.isEmpty()) {
            throw new Failure(Code.UNAVAILABLE, "nodes " + silent + " have not saved their changes; try again");
        }
    }
}
