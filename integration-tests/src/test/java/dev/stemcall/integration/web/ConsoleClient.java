package dev.stemcall.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Wait;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Makes the requests that the console's page does. */
final class ConsoleClient implements AutoCloseable {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final URI link;
    private final String session;

    ConsoleClient(String link) {
        this.link = URI.create(link);
        this.session = json(post("login", codeOf(link))).get("session").stringValue();
    }

    static String codeOf(String link) {
        return link.substring(link.indexOf("#login=") + "#login=".length());
    }

    /** The arguments are names and values, in turn. */
    HttpResponse<String> post(String name, String secret, Object... arguments) {
        Map<Object, Object> body = new HashMap<>();
        for (int i = 0; i < arguments.length; i += 2) {
            body.put(arguments[i], arguments[i + 1]);
        }
        HttpRequest request = HttpRequest.newBuilder(link.resolve("/console/api/" + name))
                .header("Authorization", "Bearer " + secret)
                .POST(HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body)))
                .build();
        return Wait.of(http.sendAsync(request, HttpResponse.BodyHandlers.ofString()));
    }

    HttpResponse<String> get(String path) {
        return Wait.of(http.sendAsync(
                HttpRequest.newBuilder(link.resolve(path)).build(), HttpResponse.BodyHandlers.ofString()));
    }

    JsonNode call(String name, Object... arguments) {
        return json(post(name, session, arguments));
    }

    /** Gives the reason. */
    String refused(String name, Object... arguments) {
        HttpResponse<String> response = post(name, session, arguments);
        assertThat(response.statusCode()).as(response.body()).isBetween(400, 499);
        return response.body();
    }

    private static JsonNode json(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JsonMapper.shared().readTree(response.body());
    }

    @Override
    public void close() {
        http.close();
    }
}
