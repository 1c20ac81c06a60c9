package dev.stemcall.host.net;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the main port serves over HTTP.
 *
 * @param publicFolder served at {@code /}; it need not exist
 * @param resources by path, such as {@code /contract.json}; asked before the folder, and never on a node's thread
 * @param probes by path: health checks, which answer 200 or 503 where the folder has no such file
 * @param routes asked before all of those
 * @param lag of every link
 * @param development browsers keep no copies, and a WebSocket may ask for a lag of its own
 */
public record Site(
        Path publicFolder,
        Function<String, @Nullable Resource> resources,
        Map<String, BooleanSupplier> probes,
        RequestHandler routes,
        Lag lag,
        boolean development) {}
