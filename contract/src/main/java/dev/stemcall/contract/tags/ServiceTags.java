package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.HttpRoute;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.contract.model.MatchQueue;
import dev.stemcall.contract.model.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads Queue, Http and Leaderboard. It belongs to the thread that parses. */
final class ServiceTags {
    private final TypeScope scope;
    private final List<MatchQueue> queues = new ArrayList<>();
    private final List<HttpRoute> routes = new ArrayList<>();
    private final List<Leaderboard> leaderboards = new ArrayList<>();
    private final Map<String, Origin> names = new HashMap<>();

    ServiceTags(TypeScope scope) {
        this.scope = scope;
    }

    List<MatchQueue> queues() {
        return List.copyOf(queues);
    }

    List<HttpRoute> routes() {
        return List.copyOf(routes);
    }

    List<Leaderboard> leaderboards() {
        return List.copyOf(leaderboards);
    }

    void readQueue(Tag tag, Kind player) {
        String name = tag.name("the queue's name");
        claim(tag, "the queue " + name);
        queues.add(new QueueReader(tag, scope, player).read(name));
    }

    void readRoute(Tag tag) {
        HttpRoute route = new RouteReader(tag).read(routes);
        claim(tag, "the route " + route.name());
        routes.add(route);
    }

    void readLeaderboard(Tag tag) {
        String name = tag.name("the leaderboard's name");
        claim(tag, "the leaderboard " + name);
        String operator = tag.oneOf("which score counts", List.of("Best", "Latest", "Sum"));
        String[] reset = {"Never"};
        tag.options(List.of("Lowest", "Reset", "Lazy"), option -> {
            if (option.equals("Reset")) {
                reset[0] = tag.oneOf("a period", List.of("Daily", "Weekly", "Monthly"));
            }
        });
        leaderboards.add(new Leaderboard(
                name,
                Leaderboard.Operator.valueOf(operator.toUpperCase(Locale.ROOT)),
                tag.has("Lowest"),
                Leaderboard.Reset.valueOf(reset[0].toUpperCase(Locale.ROOT)),
                tag.has("Lazy"),
                tag.origin()));
    }

    private void claim(Tag tag, String what) {
        Origin first = names.putIfAbsent(what, tag.origin());
        if (first != null) {
            throw new BadTag(what + " is already declared at " + first + "; rename one of them");
        }
    }
}
