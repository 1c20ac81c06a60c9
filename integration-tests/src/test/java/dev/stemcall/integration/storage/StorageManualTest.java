package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.stemcall.integration.kit.Manual;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The examples in docs/reference/storage.md and docs/reference/http.md, on a real host. */
@Timeout(120)
class StorageManualTest {
    @AutoClose
    private final Project project = new Project();

    private TestHost serve(String page, String file, String... settings) {
        return project.write(file, Manual.scripts(page).get(file)).set(settings).start();
    }

    @Test
    void aNameStaysClaimedOverARestart() {
        try (TestHost host = serve("reference/storage.md", "Names.js")) {
            assertThat(host.connect().request("Claim", "ann")).isEqualTo(true);
        }
        assertThat(project.start().connect().request("Claim", "ann")).isEqualTo(false);
    }

    @Test
    void theForecastIsFetched() throws IOException {
        HttpServer weather =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    try (exchange) {
                        String asked = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
                        exchange.sendResponseHeaders(asked.contains("Oslo") ? 200 : 404, 0);
                        exchange.getResponseBody().write("{\"sky\":\"clear\"}".getBytes(StandardCharsets.UTF_8));
                    }
                });
        weather.start();
        try (TestHost host = serve(
                        "reference/http.md",
                        "Weather.js",
                        "game.weather_url=http://127.0.0.1:"
                                + weather.getAddress().getPort());
                TestPlayer one = host.connect();
                TestPlayer another = host.connect()) {
            assertThat(one.request("Forecast", "Oslo")).isEqualTo("clear");
            assertThatThrownBy(() -> another.request("Forecast", "Atlantis")).hasMessage("Refused: no forecast today");
        } finally {
            weather.stop(0);
        }
    }
}
