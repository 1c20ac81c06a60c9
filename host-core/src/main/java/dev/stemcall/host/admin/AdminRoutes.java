package dev.stemcall.host.admin;

import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.console.ConsoleSite;
import dev.stemcall.host.net.HttpRefusal;
import dev.stemcall.host.net.Origins;
import dev.stemcall.host.net.Requests;
import dev.stemcall.host.net.Resource;
import dev.stemcall.host.net.Responses;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Failure;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the admin port answers. Any thread but a node's may call it, and may have to wait. */
final class AdminRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(AdminRoutes.class);
    private static final String CALL = "/call/";
    private static final int MAX_OPERATOR_CHARS = 64;

    private final AdminTarget server;
    private final ConsoleSite console;
    private final byte[] authorization;
    private final Origins origins;

    /** Made for the first scrape, so that starting does not wait for Micrometer. */
    private @Nullable Metrics metrics;

    AdminRoutes(AdminTarget server, ConsoleSite console, String token, Origins origins) {
        this.console = console;
        this.server = server;
        this.authorization = ("Bearer " + token).getBytes(StandardCharsets.UTF_8);
        this.origins = origins;
    }

    FullHttpResponse answer(HttpRequest request, byte[] body, String address) {
        try {
            String path = Requests.path(request);
            origins.checkHost(request.headers());
            return ConsoleSite.serves(path)
                    ? console.answer(path, request, body, address)
                    : Responses.of(HttpResponseStatus.OK, route(path, request, body));
        } catch (HttpRefusal refusal) {
            return refusal.response();
        } catch (RuntimeException e) {
            LOG.error("An admin request failed", e);
            return new HttpRefusal(HttpResponseStatus.INTERNAL_SERVER_ERROR, "The request failed: see the host's log.")
                    .response();
        }
    }

    private Resource route(String path, HttpRequest request, byte[] body) {
        if (request.method().equals(HttpMethod.POST)) {
            checkToken(request);
            if (path.startsWith(CALL)) {
                return call(path.substring(CALL.length()), arguments(body));
            } else if (path.equals("/console-link")) {
                return consoleLink(arguments(body));
            } else if (path.equals("/reload")) {
                return reload(request.uri().endsWith("?discard-properties"));
            }
        } else if (path.equals("/health")) {
            return check(server.faults());
        } else if (path.equals("/metrics")) {
            return metrics().scrape();
        } else if (path.equals("/ready")) {
            return check(server.ready() ? List.of() : whyNotReady());
        }
        throw new HttpRefusal(
                HttpResponseStatus.NOT_FOUND,
                "This port has GET /console, /health, /ready and /metrics, and POST /call/NAME, /console-link and /reload.");
    }

    private List<String> whyNotReady() {
        List<String> lines = withHooks("The host is not ready for new players.");
        return Stream.concat(lines.stream(), Stream.ofNullable(server.storageProblem()))
                .toList();
    }

    private List<String> withHooks(String heading) {
        return Stream.concat(
                        Stream.of(heading), server.unfinishedHooks().stream().map(Problem::toString))
                .toList();
    }

    private synchronized Metrics metrics() {
        if (metrics == null) {
            metrics = new Metrics(server);
        }
        return metrics;
    }

    private void checkToken(HttpRequest request) {
        byte[] offered =
                request.headers().get(HttpHeaderNames.AUTHORIZATION, "").getBytes(StandardCharsets.UTF_8);
        if (!MessageDigest.isEqual(offered, authorization)) {
            throw new HttpRefusal(
                    HttpResponseStatus.UNAUTHORIZED, "This request needs the admin token from admin.token_file.");
        }
    }

    private static Resource check(List<String> faults) {
        if (!faults.isEmpty()) {
            throw new HttpRefusal(HttpResponseStatus.SERVICE_UNAVAILABLE, String.join("\n", faults));
        }
        return Resource.text("text/plain", "ok\n");
    }

    private static List<String> arguments(byte[] body) {
        try {
            Object parsed = body.length == 0 ? List.of() : AnyJson.FORMAT.read(body, 0, body.length);
            if (parsed instanceof List<?> list && list.stream().allMatch(String.class::isInstance)) {
                return list.stream().map(String.class::cast).toList();
            }
        } catch (Failure malformed) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The body is not JSON: " + malformed.reason());
        }
        throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The body must be a JSON array of strings.");
    }

    private Resource call(String name, List<String> arguments) {
        LOG.info("Admin call {}", name);
        try {
            return Resource.text(
                    "application/json", server.admin(name, arguments).join() + "\n");
        } catch (CompletionException e) {
            if (e.getCause() instanceof Failure failure) {
                throw new HttpRefusal(
                        HttpResponseStatus.UNPROCESSABLE_ENTITY, failure.code() + ": " + failure.reason());
            }
            throw e;
        }
    }

    private Resource consoleLink(List<String> arguments) {
        if (arguments.size() != 1 || !arguments.getFirst().matches("\\P{Cc}{1," + MAX_OPERATOR_CHARS + "}")) {
            throw new HttpRefusal(
                    HttpResponseStatus.BAD_REQUEST,
                    "An operator's name must have 1 to " + MAX_OPERATOR_CHARS + " characters.");
        }
        return Resource.text("text/plain", server.consoleLink(arguments.getFirst()) + "\n");
    }

    private Resource reload(boolean discardProperties) {
        try {
            Stream<String> lines = Stream.concat(Stream.of("reloaded"), server.reload(discardProperties).stream());
            if (!server.unfinishedHooks().isEmpty()) {
                throw new HttpRefusal(
                        HttpResponseStatus.UNPROCESSABLE_ENTITY,
                        String.join("\n", withHooks("The new scripts are live, but:")));
            }
            return Resource.text("text/plain", lines.collect(Collectors.joining("\n", "", "\n")));
        } catch (LoadFailed e) {
            throw new HttpRefusal(HttpResponseStatus.UNPROCESSABLE_ENTITY, String.valueOf(e.getMessage()));
        }
    }
}
