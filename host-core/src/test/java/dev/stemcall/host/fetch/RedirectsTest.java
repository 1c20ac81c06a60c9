package dev.stemcall.host.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import okhttp3.Request;
import org.junit.jupiter.api.Test;

/** Requests are only built here, and never sent. */
class RedirectsTest {
    private static final String ORIGIN = "https://api.example";

    private static Request post(String url) {
        Map<String, ?> headers = Map.of("Accept", "*/*", "Cookie", "secret", "X-Api-Key", "secret");
        return FetchRequest.of(url, Map.of("method", "POST", "body", "secret", "headers", headers), 1)
                .http();
    }

    private static Request next(int status, String location) {
        return Redirects.next(post(ORIGIN + "/a/b?c"), status, location);
    }

    @Test
    void onlyAPrivateServerLeadsToAPrivateOne() {
        Redirects.requireOutward(AddressScope.PRIVATE, AddressScope.PRIVATE);
        Redirects.requireOutward(AddressScope.PRIVATE, AddressScope.PUBLIC);
        Redirects.requireOutward(AddressScope.PUBLIC, AddressScope.PUBLIC);
        assertThatThrownBy(() -> Redirects.requireOutward(AddressScope.PUBLIC, AddressScope.PRIVATE))
                .hasMessageStartingWith("Forbidden");
    }

    @Test
    void httpsNeverLeadsToPlainHttp() {
        String plain = "http://api.example/";
        assertThat(Redirects.next(post(plain), 303, "/b").url()).hasToString(plain + "b");
        assertThat(Redirects.next(post(plain), 303, ORIGIN).url()).hasToString(ORIGIN + "/");
        assertThatThrownBy(() -> next(303, plain)).hasMessageContaining("from https to plain http");
    }

    @Test
    void anotherOriginGetsNeitherCredentialsNorTheBody() {
        for (String other : List.of("https://cdn.api.example/", ORIGIN + ":8443/", "//other.example/")) {
            assertThat(next(302, other).headers().names()).containsOnly("Accept", "Accept-Encoding");
            assertThatThrownBy(() -> next(307, other)).hasMessageContaining("the body to another origin");
        }
    }

    @Test
    void theSameOriginGetsWhatABrowserWouldSend() throws IOException {
        Request repeated = next(308, "HTTPS://API.example:443/d");
        assertThat(repeated.method()).isEqualTo("POST");
        assertThat(repeated.body().contentLength()).isEqualTo(6);
        assertThat(repeated.headers().names())
                .containsOnly("Accept", "Accept-Encoding", "Content-Type", "Cookie", "X-Api-Key");
        for (int status : List.of(301, 302, 303)) {
            assertThat(next(status, "d").method()).isEqualTo("GET");
            assertThat(next(status, "d").headers().names())
                    .containsOnly("Accept", "Accept-Encoding", "Cookie", "X-Api-Key");
        }
        assertThat(next(302, "d").url()).hasToString(ORIGIN + "/a/d");
        assertThat(next(302, "?d").url()).hasToString(ORIGIN + "/a/b?d");
    }

    @Test
    void aLocationIsHeldToTheRulesOfAScriptsUrl() {
        for (String location : List.of("file:///secret", "https://me:secret@api.example/")) {
            assertThatThrownBy(() -> next(302, location))
                    .hasMessageStartingWith("Forbidden")
                    .hasMessageNotContaining("secret");
        }
    }
}
