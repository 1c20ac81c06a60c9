package dev.stemcall.host.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagesTest {
    @TempDir
    Path directory;

    private Rig rig;

    @BeforeEach
    void start() throws IOException {
        for (String file :
                List.of("secret", "public-not/secret", "public/.env", "public/.git/config", "public/a.js~")) {
            save(file, "hunter2");
        }
        Files.createSymbolicLink(directory.resolve("public/out"), directory);
        Files.createSymbolicLink(directory.resolve("public/env"), directory.resolve("public/.env"));
        save("public/index.html", "home");
        rig = new Rig(directory);
    }

    @AfterEach
    void close() throws IOException {
        rig.close();
    }

    private void save(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        Files.writeString(directory.resolve(name), text);
    }

    private String request(String methodAndPath, String... headers) throws IOException {
        return rig.connect().request(methodAndPath, headers);
    }

    @Test
    void onlyTheHostsOwnPagesGetAGuestTokenBackFromItsCookie() throws IOException {
        String kept = "stemcall-guest-1-" + "a".repeat(48);
        String made = "stemcall-guest-1-" + "b".repeat(48);
        String host = "Host: localhost:81";
        String offer = "Stemcall-Guest: " + made;
        String cookie = "Cookie: x=1; __Host-stemcall-guest-81-2=" + kept;
        String path = "GET /stemcall-guest?seat=2&secure";
        assertThat(request(path + "&new", host, offer, cookie))
                .contains("set-cookie: __Host-stemcall-guest-81-2=" + kept, "Secure", "HTTPOnly", "SameSite=Strict")
                .endsWith("\r\n" + kept);
        assertThat(request(path, host, offer, cookie)).doesNotContain(kept).endsWith(made);
        assertThat(request(path + "&new", "Host: localhost:82", offer, cookie)).doesNotContain(kept);
        assertThat(request(path + "&new", host, offer, cookie, "Origin: http://localhost:82"))
                .startsWith("HTTP/1.1 403")
                .doesNotContain("set-cookie", kept);
        assertThat(request(path + "&new", host, cookie))
                .startsWith("HTTP/1.1 400")
                .doesNotContain(kept);
        assertThat(request(path, host, offer + "; Domain=example.com")).startsWith("HTTP/1.1 400");
    }

    @ParameterizedTest
    @CsvSource({
        "index.html, /?v=1, text/html; charset=utf-8",
        "my game/a+b.mjs, /my%20game/a+b.mjs, text/javascript",
        "game.wasm, /game.wasm, application/wasm",
        "style.css, /style.css, text/css",
        ".well-known/proof, /.well-known/proof, application/octet-stream"
    })
    void filesAreServed(String name, String path, String type) throws IOException {
        String content = "0123456789".repeat(10_000);
        save("public/" + name, content);
        assertThat(request("GET " + path))
                .startsWith("HTTP/1.1 200")
                .contains("content-type: " + type)
                .endsWith("\r\n\r\n" + content);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/../secret",
                "/%2e%2e/secret",
                "/..%2fsecret",
                "/../public-not/secret",
                "/out/secret",
                "/out",
                "/env",
                "/.env",
                "/.git/config",
                "/a.js~",
                "/index.html%00",
                "/%zz",
                "/none"
            })
    void nothingElseIs(String path) throws IOException {
        assertThat(request("GET " + path)).startsWith("HTTP/1.1 40").doesNotContain("hunter2");
    }

    @Test
    void aFolderGetsItsSlash() throws IOException {
        save("public/my game/index.html", "game");
        assertThat(request("GET /my%20game")).contains("307", "location: my%20game/");
        assertThat(request("GET /my%20game/")).endsWith("game");
    }

    @Test
    void anUnchangedFileIsNotSentAgain() throws IOException {
        String head = request("HEAD /");
        assertThat(head).contains("content-length: 4").endsWith("\r\n\r\n");
        String condition = "If-None-Match: " + head.replaceAll("(?s).*etag: (\\S+).*", "$1");
        assertThat(request("GET /", condition)).startsWith("HTTP/1.1 304").endsWith("\r\n\r\n");
        save("public/index.html", "newer");
        assertThat(request("GET /", condition)).endsWith("newer");
    }

    @Test
    void resourcesAreMadeOffTheNodesThread() throws IOException {
        assertThat(request("GET /thread")).endsWith("stemcall-page");
    }

    @Test
    void onlyAllowedPagesMayReadAResponse() throws IOException {
        assertThat(request("GET /", "Origin: http://localhost:5173")).contains("allow-origin: http://localhost:5173");
        assertThat(request("GET /", "Origin: https://other.example")).doesNotContain("allow-origin");
        assertThat(request("GET /", "Host: other.example")).startsWith("HTTP/1.1 403");
    }

    @Test
    void oddRequestsAreRefused() throws IOException {
        assertThat(request("POST /")).startsWith("HTTP/1.1 405");
        assertThat(request("GET /", "Content-Length: 999999999")).startsWith("HTTP/1.1 400");
        assertThat(request("GET /ws")).startsWith("HTTP/1.1 400");
        assertThat(request("GET /", "A: " + "a".repeat(HttpHandler.MAX_HEADER_BYTES - 3)))
                .startsWith("HTTP/1.1 200");
        assertThat(rig.connect()
                        .write("GET / HTTP/1.1\r\nA: " + "a".repeat(HttpHandler.MAX_HEADER_BYTES))
                        .readStatus())
                .isEqualTo(400);
    }

    @Test
    void downloadsHaveALimit() throws Exception {
        try {
            for (int i = 0; i < Pages.MAX_DOWNLOADS; i++) {
                rig.connect().write("GET /gated HTTP/1.1\r\n\r\n");
            }
            Rig.await(() -> rig.gate.getQueueLength() == Pages.MAX_DOWNLOADS);
            assertThat(request("GET /")).startsWith("HTTP/1.1 503");
        } finally {
            rig.gate.release(Pages.MAX_DOWNLOADS);
        }
        Rig.await(() -> request("GET /").startsWith("HTTP/1.1 200"));
    }

    @Test
    void aDownloadThatIsNotTakenEnds() throws Throwable {
        try (RandomAccessFile file =
                new RandomAccessFile(directory.resolve("public/large").toFile(), "rw")) {
            file.setLength(64 << 20);
        }
        Rig.within(500, () -> {
            try (Rig hasty = new Rig(directory, "timeouts.login_ms=500")) {
                assertThat(hasty.connect().write("GET /large HTTP/1.1\r\n\r\n").readStatus())
                        .isEqualTo(200);
                Rig.await(() -> hasty.listener.connections() == 0);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "a.wasm.gz, application/wasm, gzip",
        "a.framework.js.br, text/javascript, br",
        "a.data.br, application/octet-stream, br"
    })
    void aCompressedBuildIsUnpackedByTheBrowser(String name, String type, String encoding) throws IOException {
        save("public/" + name, "packed");
        assertThat(request("GET /" + name))
                .contains("content-type: " + type, "content-encoding: " + encoding)
                .endsWith("packed");
    }

    @Test
    void anArchiveIsLeftAlone() throws IOException {
        save("public/game.tar.gz", "packed");
        assertThat(request("GET /game.tar.gz")).endsWith("packed").doesNotContain("content-encoding");
    }

    @ParameterizedTest
    @CsvSource({
        "1-2, 206, 1-2/4, om",
        "1-, 206, 1-3/4, ome",
        "-2, 206, 2-3/4, me",
        "2-99, 206, 2-3/4, me",
        "4-, 416, */4, ''"
    })
    void aRangeIsServed(String range, int status, String contentRange, String body) throws IOException {
        assertThat(request("GET /", "Range: bytes=" + range))
                .startsWith("HTTP/1.1 " + status)
                .contains("content-range: bytes " + contentRange, "content-length: " + body.length())
                .endsWith("\r\n\r\n" + body);
        assertThat(request("GET /", "Range: bytes=" + range, "If-Range: \"older\""))
                .endsWith("\r\n\r\nhome");
    }

    @Test
    void healthChecksAreAnswered() throws IOException {
        assertThat(request("GET /health")).startsWith("HTTP/1.1 200");
        assertThat(request("GET /ready")).startsWith("HTTP/1.1 503");
    }
}
