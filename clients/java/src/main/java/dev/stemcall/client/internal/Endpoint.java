package dev.stemcall.client.internal;

import dev.stemcall.contract.json.ContractJson;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Protocol;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Where a host is, and how to reach it. Safe for any thread. */
public final class Endpoint {

    private static final Set<String> SCHEMES = Set.of("tcp", "tls", "ws", "wss", "http", "https");

    private final URI uri;
    private final @Nullable SSLContext trust;
    private @Nullable HttpClient ownHttp;

    private Endpoint(URI uri, @Nullable SSLContext trust) {
        this.uri = uri;
        this.trust = trust;
    }

    public static Endpoint parse(String url) {
        String mend =
                "\"" + url + "\" is not a host's address; write one like tcp://127.0.0.1:7400 or wss://example.com";
        try {
            URI uri = new URI(url);
            if (uri.getHost() == null
                    || uri.getScheme() == null
                    || !SCHEMES.contains(uri.getScheme())
                    || uri.getPort() > 65_535) {
                throw new IllegalArgumentException(mend);
            }
            return new Endpoint(uri, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(mend, e);
        }
    }

    public Endpoint trusting(SSLContext context) {
        if (!isSecure()) {
            throw new IllegalArgumentException(uri.getScheme() + ":// is not encrypted; for TLS, use tls:// or wss://");
        }
        return new Endpoint(uri, context);
    }

    ByteStream open(int timeoutMillis) throws IOException {
        SocketStream socket = SocketStream.open(uri.getHost(), port(), isSecure() ? tls() : null, timeoutMillis);
        try {
            if (isSocket()) {
                socket.write(Protocol.TCP_GREETING);
                return socket;
            }
            String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
            return WebSocketStream.upgrade(
                    socket, URI.create(at("ws", socketPath() + query).toASCIIString()));
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    public Contract fetchContract(Duration timeout) {
        URI source = at("http", socketPath()).resolve("contract.json");
        try {
            HttpResponse<String> response = http().sendAsync(
                            HttpRequest.newBuilder(source).timeout(timeout).build(),
                            HttpResponse.BodyHandlers.ofString())
                    .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() != 200) {
                throw new Failure(
                        Code.UNAVAILABLE,
                        source + " gave HTTP " + response.statusCode()
                                + (response.statusCode() == 403
                                        ? "; the host must list this name's origin in listen.origins"
                                        : "; is that a Stemcall host?"));
            }
            return ContractJson.read(response.body());
        } catch (ExecutionException e) {
            throw unreachable(Objects.requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            throw new Failure(Code.UNAVAILABLE, source + " didn't answer within " + timeout.toMillis() + " ms");
        } catch (IllegalArgumentException e) {
            throw new Failure(Code.UNAVAILABLE, source + " is not a contract: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unreachable(e);
        }
    }

    Failure unreachable(Throwable error) {
        Throwable root = error;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String why;
        if (root instanceof UnknownHostException || root instanceof UnresolvedAddressException) {
            why = "the name is unknown";
        } else if (error instanceof EOFException || root instanceof EOFException) {
            why = "it closed the socket without answering; check whether it needs TLS or a proxy, and read its log";
        } else if (error instanceof ConnectException) {
            why = "nothing is listening there";
        } else {
            why = Objects.requireNonNullElse(error.getMessage(), error.toString());
        }
        return new Failure(Code.UNAVAILABLE, "can't reach " + uri.getHost() + ":" + port() + ": " + why);
    }

    private boolean isSocket() {
        return uri.getScheme().startsWith("t");
    }

    private boolean isSecure() {
        return Set.of("tls", "wss", "https").contains(uri.getScheme());
    }

    private int port() {
        return uri.getPort() >= 0 ? uri.getPort() : isSocket() ? Protocol.DEFAULT_PORT : isSecure() ? 443 : 80;
    }

    /** A path that doesn't name the socket itself is the prefix under which a proxy serves the host. */
    private String socketPath() {
        String path = uri.getRawPath().replaceFirst("/$", "");
        return path.endsWith("/ws") ? path : path + "/ws";
    }

    private URI at(String scheme, String path) {
        return URI.create(scheme + (isSecure() ? "s" : "") + "://" + uri.getHost() + ":" + port() + path);
    }

    private SSLContext tls() throws IOException {
        try {
            return trust != null ? trust : SSLContext.getDefault();
        } catch (NoSuchAlgorithmException e) {
            throw new IOException(e);
        }
    }

    private synchronized HttpClient http() {
        if (trust == null) {
            return Shared.HTTP;
        } else if (ownHttp == null) {
            ownHttp = httpBuilder().sslContext(trust).build();
        }
        return ownHttp;
    }

    private static HttpClient.Builder httpBuilder() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    }

    /** An HttpClient costs a thread, so clients share one, which is made on first use. */
    private static final class Shared {
        static final HttpClient HTTP = httpBuilder().build();
    }
}
