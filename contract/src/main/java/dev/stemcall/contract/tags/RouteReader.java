package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.HttpRoute;
import java.util.List;

/** Reads one Http tag. */
final class RouteReader {
    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS");

    private int maxBytes = HttpRoute.DEFAULT_MAX_BYTES;
    private int maxRate = HttpRoute.DEFAULT_MAX_RATE;

    HttpRoute read(Tag tag) {
        String method = tag.oneOf("a method", METHODS);
        String path = tag.text("a path such as /scores/:board");
        String name = tag.name("the handler's name after the path");
        tag.options(List.of("MaxBytes", "MaxRate"), option -> {
            int limit = (int) tag.number(option, 1, Integer.MAX_VALUE);
            if (option.equals("MaxBytes")) {
                maxBytes = limit;
            } else {
                maxRate = limit;
            }
        });
        return new HttpRoute(method, path, name, maxBytes, maxRate, tag.origin());
    }
}
