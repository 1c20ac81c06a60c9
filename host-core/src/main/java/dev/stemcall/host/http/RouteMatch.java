package dev.stemcall.host.http;

import dev.stemcall.contract.model.HttpRoute;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A route whose path fits a request's, with the values of its parameters. */
record RouteMatch(HttpRoute route, Map<String, String> params) {
    /** Where two paths first differ, a fixed segment wins over a parameter. */
    private static final Comparator<RouteMatch> MOST_SPECIFIC = Comparator.comparing(
            match -> match.route().path().replaceAll("/:[^/]*", "/~").replaceAll("/[^~/][^/]*", "/"));

    /** The routes of any method that fit a path as it was sent, best first. */
    static List<RouteMatch> all(List<HttpRoute> routes, String rawPath) {
        // Decoded after splitting, so that a parameter may hold an escaped slash.
        List<String> segments = Stream.of(rawPath.split("/", -1))
                .map(segment -> new QueryStringDecoder(segment).path())
                .toList();
        return routes.stream()
                .flatMap(route -> of(route, segments).stream())
                .sorted(MOST_SPECIFIC)
                .toList();
    }

    private static Optional<RouteMatch> of(HttpRoute route, List<String> segments) {
        String[] pattern = route.path().split("/", -1);
        if (pattern.length != segments.size()) {
            return Optional.empty();
        }
        Map<String, String> params = new LinkedHashMap<>();
        for (int i = 0; i < pattern.length; i++) {
            if (pattern[i].startsWith(":") && !segments.get(i).isEmpty()) {
                params.put(pattern[i].substring(1), segments.get(i));
            } else if (!pattern[i].equals(segments.get(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(new RouteMatch(route, params));
    }
}
