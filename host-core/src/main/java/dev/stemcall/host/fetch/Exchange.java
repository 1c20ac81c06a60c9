package dev.stemcall.host.fetch;

import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okio.BufferedSource;

/** One fetch, through its redirects and within its time. It belongs to a virtual thread of its own. */
final class Exchange {
    private final FetchRequest request;
    private final OkHttpClient client;
    private final Function<String, Future<Destination>> resolve;
    private final int maxBytes;
    private final long startNanos = System.nanoTime();
    private int redirects;

    Exchange(FetchRequest request, OkHttpClient client, Function<String, Future<Destination>> resolve, int maxBytes) {
        this.request = request;
        this.client = client;
        this.resolve = resolve;
        this.maxBytes = maxBytes;
    }

    /** Throws a {@link Failure}. */
    FetchResponse run() {
        Request http = request.http();
        // The script itself may name a private address.
        for (AddressScope from = AddressScope.PRIVATE; redirects <= Redirects.MAX; redirects++) {
            Destination to = await(resolve.apply(http.url().host()));
            if (to.zone() == AddressScope.CREDENTIALS) {
                throw new Failure(Code.FORBIDDEN, to.host() + " is link-local, or is another cloud metadata address");
            }
            Redirects.requireOutward(from, to.zone());
            FetchResponse response = send(http, to);
            String location = response.headers().get("location");
            if (location == null || !Redirects.isRedirect(response.status())) {
                return response;
            }
            http = Redirects.next(http, response.status(), location);
            from = to.zone();
        }
        throw Redirects.refused("after " + Redirects.MAX + " other redirects");
    }

    private FetchResponse send(Request http, Destination to) {
        Call call = client.newBuilder().dns(to).build().newCall(http);
        call.timeout().timeout(Math.max(1, millisLeft()), TimeUnit.MILLISECONDS);
        try (Response response = call.execute()) {
            BufferedSource body = response.body().source();
            if (body.request(maxBytes + 1L)) {
                call.cancel();
                throw new Failure(
                        Code.TOO_LARGE, "the response is over " + maxBytes + " bytes (limits.max_fetch_bytes)");
            }
            return new FetchResponse(response.code(), byName(response.headers()), body.readByteArray());
        } catch (InterruptedIOException late) {
            throw late();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** By lower-case name, with repeated ones joined by commas. */
    static Map<String, String> byName(Headers headers) {
        Map<String, String> joined = new LinkedHashMap<>();
        headers.toMultimap().forEach((name, values) -> joined.put(name, String.join(", ", values)));
        return joined;
    }

    private <T> T await(Future<T> step) {
        try {
            return step.get(millisLeft(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | InterruptedException late) {
            throw late();
        } catch (ExecutionException failed) {
            throw failure(failed);
        }
    }

    private long millisLeft() {
        return request.timeoutMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    private Failure late() {
        return new Failure(Code.TIMEOUT, "no complete response within " + request.timeoutMillis() + " ms");
    }

    /** Unavailable only where no server can have had the request; otherwise its outcome is unknown. */
    private Failure failure(Throwable error) {
        Code unsent = redirects == 0 ? Code.UNAVAILABLE : Code.TIMEOUT;
        String after = redirects == 0 ? "" : "after a redirect, ";
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException) {
                return new Failure(unsent, after + "the host is unknown");
            } else if (cause instanceof ConnectException || cause instanceof NoRouteToHostException) {
                return new Failure(unsent, after + "the connection could not be opened");
            } else if (cause instanceof SSLHandshakeException || cause instanceof SSLPeerUnverifiedException) {
                return new Failure(unsent, after + "TLS failed: " + cause.getMessage());
            }
        }
        return brokeOff(error);
    }

    static Failure brokeOff(Throwable error) {
        return new Failure(
                Code.TIMEOUT, "the request was interrupted: " + Objects.requireNonNullElse(error.getCause(), error));
    }
}
