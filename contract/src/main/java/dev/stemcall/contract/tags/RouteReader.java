package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.HttpRoute;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads one Http tag. */
final class RouteReader {
    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS");
    private static final Set<String> HOST_PATHS =
            Set.of("/ws", "/contract.json", "/stemcall.js", "/stemcall-guest", "/health", "/ready", "/playground");
    private static final Pattern SEGMENT = Pattern.compile(":[A-Za-z_][A-Za-z0-9_]*|(?!\\.\\.?$)[A-Za-z0-9._-]+");
    private static final int MAX_PATH_CHARS = 1000;

    private final Tag tag;
    private int maxBytes = HttpRoute.DEFAULT_MAX_BYTES;
    private int maxRate = HttpRoute.DEFAULT_MAX_RATE;

    RouteReader(Tag tag) {
        this.tag = tag;
    }

    /** The route, which no request may be able to confuse with an earlier one. */
    HttpRoute read(List<HttpRoute> earlier) {
        String method = tag.oneOf("a method", METHODS);
        String path = tag.joined(token -> true);
        checkPath(path);
        String name = tag.name("the handler's name after the path");
        tag.options(List.of("MaxBytes", "MaxRate"), this::option);
        HttpRoute route = new HttpRoute(method, path, name, maxBytes, maxRate, tag.origin());
        earlier.stream().filter(other -> other.method().equals(method)).forEach(other -> checkApart(route, other));
        return route;
    }

    private void option(String option) {
        int limit = (int) tag.number(option, 1, Integer.MAX_VALUE);
        if (option.equals("MaxBytes")) {
            maxBytes = limit;
        } else {
            maxRate = limit;
        }
    }

    private static void checkPath(String path) {
        if (!path.startsWith("/")) {
            throw new BadTag("a path starts with a slash, but found " + Names.quote(path)
                    + "; write one such as /scores/:board");
        } else if (path.length() > MAX_PATH_CHARS) {
            throw new BadTag("the path is longer than " + MAX_PATH_CHARS + " characters; shorten it");
        } else if (HOST_PATHS.contains(path) || path.startsWith("/shared/")) {
            throw new BadTag("the host itself serves " + path + "; choose another path");
        }
        Set<String> parameters = new HashSet<>();
        for (String segment : segments(path)) {
            if (segment.isEmpty()) {
                throw new BadTag("the path ends with a slash; remove it");
            } else if (!SEGMENT.matcher(segment).matches()) {
                throw new BadTag(
                        Names.quote(segment)
                                + " can't be part of a path; use ASCII letters, digits and - _ . or a parameter such as :board");
            } else if (isParameter(segment) && !parameters.add(segment)) {
                throw new BadTag("two parameters are named " + segment + "; rename one");
            }
        }
    }

    /** Two routes may match the same path only if one is the more specific: /scores/top wins over /scores/:board. */
    private static void checkApart(HttpRoute route, HttpRoute other) {
        List<String> ours = segments(route.path());
        List<String> theirs = segments(other.path());
        if (ours.size() != theirs.size()) {
            return;
        }
        boolean narrower = false;
        boolean wider = false;
        for (int i = 0; i < ours.size(); i++) {
            boolean ourParameter = isParameter(ours.get(i));
            boolean theirParameter = isParameter(theirs.get(i));
            if (!ourParameter && !theirParameter && !ours.get(i).equals(theirs.get(i))) {
                return;
            }
            narrower |= theirParameter && !ourParameter;
            wider |= ourParameter && !theirParameter;
        }
        String first = other.method() + " " + other.path() + " at " + other.origin();
        if (narrower && wider) {
            throw new BadTag("a request could match both this route and " + first
                    + ", and neither is more specific; change one of the paths");
        } else if (!narrower && !wider) {
            throw new BadTag("this route matches the same requests as " + first + "; change or remove one of them");
        }
    }

    private static List<String> segments(String path) {
        return path.equals("/") ? List.of() : List.of(path.substring(1).split("/", -1));
    }

    private static boolean isParameter(String segment) {
        return segment.startsWith(":");
    }
}
