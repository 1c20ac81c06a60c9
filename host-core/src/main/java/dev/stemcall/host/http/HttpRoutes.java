package dev.stemcall.host.http;

import dev.stemcall.contract.model.HttpRoute;
import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.net.HttpRefusal;
import dev.stemcall.host.net.RequestHandler;
import dev.stemcall.host.net.Requests;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a request's route, and holds the request to its limits before any script sees it. Any thread may call. */
public final class HttpRoutes implements RequestHandler {
    /** What a request holds besides its body: its headers, and a handler that awaits. */
    private static final int REQUEST_BYTES = 16 * 1024;

    private final Supplier<List<HttpRoute>> routes;
    private final Predicate<String> isHostPath;
    private final RouteRunner runner;
    private final RouteLimits limits;
    private final long answerMillis;

    /** No route gets a path for which {@code isHostPath} holds, not even through a parameter. */
    public HttpRoutes(
            Settings settings,
            Clock clock,
            Supplier<List<HttpRoute>> routes,
            Predicate<String> isHostPath,
            RouteRunner runner) {
        this.routes = routes;
        this.isHostPath = isHostPath;
        this.runner = runner;
        this.limits = new RouteLimits(settings.limits().totalArgumentBytes(), clock);
        // A request may wait for a reload, then for its handler, and then for a commit.
        this.answerMillis = settings.timeouts().loadMs() + settings.timeouts().asyncMs();
    }

    @Override
    public @Nullable IncomingRequest open(HttpRequest head, InetAddress client) {
        RouteMatch match = find(head);
        if (match == null) {
            return null;
        }
        limits.count(match.route(), client);
        return new Upload(match, head, client);
    }

    /** Answers a request from this process, which has no socket and no {@code MaxRate}. */
    public CompletableFuture<FetchResponse> call(
            String method, String target, Map<String, String> headers, byte[] body) {
        HttpRequest head = new DefaultHttpRequest(
                HttpVersion.HTTP_1_1, HttpMethod.valueOf(method.toUpperCase(Locale.ROOT)), target);
        headers.forEach(head.headers()::set);
        HttpUtil.setContentLength(head, body.length);
        return answer(head, body)
                .thenApply(response -> new FetchResponse(
                        response.status().code(),
                        byName(response.headers()),
                        ByteBufUtil.getBytes(response.content())));
    }

    private CompletableFuture<FullHttpResponse> answer(HttpRequest head, byte[] body) {
        try {
            RouteMatch match = find(head);
            if (match == null) {
                throw new HttpRefusal(HttpResponseStatus.NOT_FOUND, "No route has this method and path.");
            }
            Upload upload = new Upload(match, head, InetAddress.getLoopbackAddress());
            upload.append(Unpooled.wrappedBuffer(body));
            return upload.finish();
        } catch (HttpRefusal refusal) {
            return CompletableFuture.completedFuture(refusal.response());
        }
    }

    private @Nullable RouteMatch find(HttpRequest head) {
        if (isHostPath.test(Requests.path(head))) {
            return null;
        }
        List<RouteMatch> matches = RouteMatch.all(routes.get(), new QueryStringDecoder(head.uri()).rawPath());
        String method = head.method().name();
        boolean reads = method.equals("GET") || method.equals("HEAD");
        Optional<RouteMatch> found =
                withMethod(matches, method).or(() -> reads ? withMethod(matches, "GET") : Optional.empty());
        if (found.isPresent() || matches.isEmpty() || reads) {
            return found.orElse(null);
        }
        String allowed =
                matches.stream().map(match -> match.route().method()).distinct().collect(Collectors.joining(", "));
        if (method.equals("OPTIONS")) {
            // A browser's preflight. It passes only if the origin is allowed, which the socket's side decides.
            throw new HttpRefusal(HttpResponseStatus.OK, allowed)
                    .with(HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS, allowed)
                    .with(HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS, "authorization, *");
        }
        throw new HttpRefusal(HttpResponseStatus.METHOD_NOT_ALLOWED, "This path accepts only " + allowed + ".")
                .with(HttpHeaderNames.ALLOW, allowed);
    }

    private static Optional<RouteMatch> withMethod(List<RouteMatch> matches, String method) {
        return matches.stream()
                .filter(match -> match.route().method().equals(method))
                .findFirst();
    }

    private static Map<String, String> byName(HttpHeaders headers) {
        Map<String, String> joined = new LinkedHashMap<>();
        headers.forEach(header ->
                joined.merge(header.getKey().toLowerCase(Locale.ROOT), header.getValue(), (a, b) -> a + ", " + b));
        return joined;
    }

    /** A request whose body is arriving. It belongs to the socket's thread. */
    private final class Upload implements IncomingRequest {
        private final RouteMatch match;
        private final HttpRequest head;
        private final InetAddress client;
        private final Map<String, String> query = new LinkedHashMap<>();
        private final WireWriter body = new WireWriter();
        private long heldBytes;

        Upload(RouteMatch match, HttpRequest head, InetAddress client) {
            this.match = match;
            this.head = head;
            this.client = client;
            requireFit(HttpUtil.getContentLength(head, 0L));
            try {
                QueryStringDecoder.builder()
                        .semicolonIsNormalChar(true)
                        .build(head.uri())
                        .parameters()
                        .forEach((name, values) -> query.put(name, values.getFirst()));
            } catch (IllegalArgumentException badEscape) {
                throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The query has a malformed escape.");
            }
        }

        private void requireFit(long bytes) {
            if (bytes > match.route().maxBytes()) {
                throw new HttpRefusal(
                        HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
                        "This route accepts a body of at most " + match.route().maxBytes() + " bytes.");
            }
        }

        @Override
        public void append(ByteBuf part) {
            int length = part.readableBytes();
            requireFit((long) body.size() + length);
            // The buffer grows by doubling.
            long needed = 2L * length + (heldBytes == 0 ? REQUEST_BYTES : 0);
            limits.reserve(needed);
            heldBytes += needed;
            int at = body.reserve(length);
            part.readBytes(body.array(), at, length);
        }

        @Override
        public CompletableFuture<FullHttpResponse> finish() {
            CompletableFuture<FullHttpResponse> response = new CompletableFuture<>();
            runner.run(
                    match.route().name(),
                    new ReceivedRequest(
                            head.method().name(),
                            Requests.path(head),
                            match.params(),
                            query,
                            byName(head.headers()),
                            client.getHostAddress(),
                            body.toBytes()),
                    response);
            return response.completeOnTimeout(RouteResponses.unavailable(), answerMillis, TimeUnit.MILLISECONDS)
                    .whenComplete((_, _) -> abandon());
        }

        @Override
        public void abandon() {
            limits.release(heldBytes);
        }
    }
}
