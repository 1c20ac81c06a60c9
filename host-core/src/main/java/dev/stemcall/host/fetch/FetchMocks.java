package dev.stemcall.host.fetch;

import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.api.MockResponse;
import dev.stemcall.host.api.MockedFetch;
import dev.stemcall.host.net.Resource;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A test's answers to {@code Host.fetch}. Once there is one, no fetch reaches the network. Any thread. */
public final class FetchMocks {
    @SuppressWarnings("ArrayRecordComponent") // Mocks are never compared.
    private record Mock(
            String prefix,
            int status,
            Map<String, String> headers,
            byte[] body,
            @Nullable Code fail) {}

    private final List<Mock> mocks = new ArrayList<>();
    private final List<MockedFetch> fetches = new ArrayList<>();

    /** Answers each fetch whose URL starts like this one, unless a later mock matches too. */
    public synchronized void add(String url, MockResponse response) {
        int status = Objects.requireNonNullElse(response.status(), 200);
        if (status < 200 || status > 599) {
            throw new IllegalArgumentException("a mock's status must be from 200 to 599, not " + status);
        }
        Resource body = Resource.of(response.body());
        Map<String, String> headers = new TreeMap<>();
        if (response.body() != null) {
            headers.put("content-type", body.contentType());
        }
        response.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
        mocks.add(new Mock(FetchRequest.url(url).toString(), status, headers, body.body(), response.fail()));
    }

    /** Oldest first, matched or not. */
    public synchronized List<MockedFetch> fetches() {
        return List.copyOf(fetches);
    }

    /** Empty if there are no mocks. */
    synchronized Optional<CompletableFuture<FetchResponse>> answer(FetchRequest request) {
        if (mocks.isEmpty()) {
            return Optional.empty();
        }
        String url = request.http().url().toString();
        String body = request.http().body() instanceof SingleUseBody sent ? sent.text() : "";
        fetches.add(new MockedFetch(
                request.http().method(), url, Exchange.byName(request.http().headers()), body));
        return Optional.of(mocks.reversed().stream()
                .filter(mock -> url.startsWith(mock.prefix))
                .findFirst()
                .map(mock -> mock.fail == null
                        ? CompletableFuture.completedFuture(
                                new FetchResponse(mock.status, new TreeMap<>(mock.headers), mock.body.clone()))
                        : failed(mock.fail, "game.mockFetch fails " + url))
                .orElseGet(() -> failed(Code.UNAVAILABLE, "no game.mockFetch matches " + url)));
    }

    private static CompletableFuture<FetchResponse> failed(Code code, String reason) {
        return CompletableFuture.failedFuture(new Failure(code, reason));
    }
}
