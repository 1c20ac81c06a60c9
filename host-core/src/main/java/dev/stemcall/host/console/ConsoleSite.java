package dev.stemcall.host.console;

import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.net.HttpRefusal;
import dev.stemcall.host.net.Resource;
import dev.stemcall.host.net.Responses;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.Store;
import dev.stemcall.wire.Failure;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * The console's share of the admin port: its files, which hold no data, and its requests, which need a session. A
 * session's secret comes in a header and never in a cookie, so no other site or port can use it. Any thread but a node's.
 */
public final class ConsoleSite {
    private static final String PAGE = "/console/";
    private static final String API = "/console/api/";
    private static final String POLICY =
            "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final ConsoleSessions sessions;
    private final Map<String, Endpoint> endpoints = new HashMap<>();

    /** {@code random} must be secure. */
    public ConsoleSite(ConsoleHost host, Store store, Settings.Timeouts timeouts, Clock clock, RandomGenerator random) {
        long waitMillis = timeouts.requestMs();
        long handlerMillis = timeouts.loadMs() + timeouts.asyncMs();
        ClusterQueries cluster = new ClusterQueries(host::gateway, handlerMillis);
        AuditLog audit = new AuditLog(store.saved(), clock, random, waitMillis);
        sessions = new ConsoleSessions(clock, random);
        endpoints.putAll(new ClusterApi(host, cluster, audit).endpoints());
        endpoints.putAll(new ScriptsApi(host, cluster, audit, handlerMillis).endpoints());
        endpoints.putAll(new StorageApi(store, waitMillis).endpoints());
        endpoints.putAll(new AccountsApi(store.saved(), cluster, audit, clock, waitMillis).endpoints());
        endpoints.putAll(new LeaderboardsApi(store.saved().leaderboards(), cluster, audit, waitMillis).endpoints());
        endpoints.put("audit", request -> audit.list(request.text("search").strip(), request.name("after")));
    }

    public static boolean serves(String path) {
        return path.equals("/console") || path.startsWith(PAGE) || WebFiles.SHARED.contains(path);
    }

    /** A path that logs in once. The code is in its fragment, which a browser sends to nobody. */
    public String newLink(String operator) {
        return PAGE + "#login=" + sessions.newCode(operator);
    }

    /** Throws {@link HttpRefusal}. */
    public FullHttpResponse answer(String path, HttpRequest request, byte[] body, String address) {
        Resource resource;
        if (path.startsWith(API) && request.method().equals(HttpMethod.POST)) {
            String secret =
                    request.headers().get(HttpHeaderNames.AUTHORIZATION, "").replaceFirst("^Bearer ", "");
            resource = call(path.substring(API.length()), secret, body, address);
        } else {
            resource = WebFiles.find(path.equals("/console") || path.equals(PAGE) ? PAGE + "index.html" : path)
                    .orElseThrow(ConsoleSite::notFound);
        }
        FullHttpResponse response = Responses.of(HttpResponseStatus.OK, resource);
        response.headers()
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store");
        return response;
    }

    private Resource call(String name, String secret, byte[] body, String address) {
        if (name.equals("login")) {
            return json(Map.of(
                    "session",
                    sessions.logIn(secret)
                            .orElseThrow(() -> unauthorized("This link has been used, or has expired."))));
        }
        String operator = sessions.operatorOf(secret).orElseThrow(() -> unauthorized("You are not logged in."));
        if (name.equals("logout")) {
            sessions.logOut(secret);
            return json(Map.of());
        }
        Endpoint endpoint = Optional.ofNullable(endpoints.get(name)).orElseThrow(ConsoleSite::notFound);
        try {
            return json(endpoint.answer(new ApiRequest(
                    new Operator(operator, address), JsonMapper.shared().readTree(body))));
        } catch (Failure failure) {
            throw new HttpRefusal(HttpResponseStatus.UNPROCESSABLE_ENTITY, failure.code() + ": " + failure.reason());
        } catch (LoadFailed failed) {
            throw new HttpRefusal(HttpResponseStatus.UNPROCESSABLE_ENTITY, String.valueOf(failed.getMessage()));
        } catch (JacksonException malformed) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, malformed.getOriginalMessage());
        } catch (IllegalArgumentException malformed) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, String.valueOf(malformed.getMessage()));
        }
    }

    private static Resource json(Object value) {
        return new Resource("application/json", JsonMapper.shared().writeValueAsBytes(value));
    }

    private static HttpRefusal unauthorized(String why) {
        return new HttpRefusal(HttpResponseStatus.UNAUTHORIZED, why);
    }

    private static HttpRefusal notFound() {
        return new HttpRefusal(HttpResponseStatus.NOT_FOUND, "The console has no such path.");
    }
}
