package dev.stemcall.host.api;

import dev.stemcall.contract.model.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The host that runs this script. As an audience, it is every client. */
public interface Host extends BaseHost, Audience {
    @Override
    List<Player> players();

    @Override
    List<Area> areas();

    @Override
    @Nullable
    Player player(long id);

    @Override
    @Nullable
    Entity entity(long id);

    @Override
    @Nullable
    Area findArea(String kind, String name);

    /** The player with this account, on any node. */
    @Nullable
    Player findPlayer(String account);

    /** Any account, whether its player is online or not. {@code Player} must have a {@code Persist} property. */
    Account account(String name);

    default CompletableFuture<@Nullable Void> ban(String account, String reason) {
        return ban(account, reason, null);
    }

    /** Kicks the account's player, and refuses its logins with the reason until that date, or forever. It is never undone. */
    CompletableFuture<@Nullable Void> ban(String account, String reason, @Nullable Instant until);

    /** Ends the account's ban, if it has one. */
    CompletableFuture<@Nullable Void> unban(String account);

    @Script.InertOnClients
    default Leaderboard leaderboard(String name) {
        return leaderboard(name, "");
    }

    /** A declared leaderboard, in its current period. Each division, such as a level or a league, has its own ranks. */
    @Script.InertOnClients
    Leaderboard leaderboard(String name, String division);

    default Area area(String name) {
        return area(Kind.AREA, name);
    }

    /** Finds the area, or makes it. */
    Area area(@Script.KindOf(Area.class) String kind, String name);

    default CompletableFuture<Area> join(@Script.KindOf(Area.class) String kind, Player player) {
        return join(kind, List.of(player), Map.of());
    }

    default CompletableFuture<Area> join(
            @Script.KindOf(Area.class) String kind, Player player, Map<String, String> labels) {
        return join(kind, List.of(player), labels);
    }

    default CompletableFuture<Area> join(@Script.KindOf(Area.class) String kind, List<Player> players) {
        return join(kind, players, Map.of());
    }

    /** Adds the players to the fullest unlocked area of a Primary kind that has room and the same labels, or to a new one. */
    CompletableFuture<Area> join(
            @Script.KindOf(Area.class) String kind, List<Player> players, Map<String, String> labels);

    default CompletableFuture<List<AreaListing>> listAreas(@Script.KindOf(Area.class) String kind) {
        return listAreas(kind, Map.of());
    }

    /** The open areas of a kind on all nodes that have at least these labels, in order of name. */
    CompletableFuture<List<AreaListing>> listAreas(@Script.KindOf(Area.class) String kind, Map<String, String> labels);

    /** A declared {@code Queue}. */
    @Script.InertOnClients
    MatchQueue queue(String name);

    /** The clients of some areas and players, once each. */
    Audience to(List<? extends GameObject> areasAndPlayers);

    /** Sends to every node. */
    Caller nodeCall();

    /** Sends to every node and every client. */
    Caller allCall();

    /** The node that runs this script. */
    NodeHandle node();

    List<NodeHandle> nodes();

    /** Whether this node is shutting down. Players who leave then have not chosen to. */
    boolean stopping();

    /** Lets clients send this text as an hstring. */
    void intern(String text);

    @Script.Constant
    @Script.InertOnClients
    Storage storage();

    default CompletableFuture<FetchResponse> fetch(String url) {
        return fetch(url, Map.of());
    }

    /** Makes an HTTP request. The options are {@code method}, {@code headers}, {@code body} (text or bytes) and {@code timeout} (ms). */
    CompletableFuture<FetchResponse> fetch(String url, Map<String, ?> options);
}
