package dev.stemcall.cli.admin;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.SettingsOptions;
import dev.stemcall.host.admin.AdminToken;
import dev.stemcall.host.admin.RunningHost;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.validation.AnyJson;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin that finds the host which runs from this working directory, and posts to its admin port. */
final class AdminClient extends SettingsOptions {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The host's main port. Needed only if several hosts run in this folder.")
    @Nullable
    Integer port;

    /** Gives the answer's text, or throws {@link CommandFailed} with it. */
    String post(String path, List<String> arguments) throws InterruptedException {
        Settings settings = settings();
        RunningHost host = find(settings);
        Settings.Timeouts timeouts = settings.timeouts();
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + host.admin() + path))
                .header("Authorization", "Bearer " + AdminToken.read(settings))
                .timeout(Duration.ofMillis(2 * (timeouts.loadMs() + timeouts.asyncMs())))
                .POST(HttpRequest.BodyPublishers.ofByteArray(AnyJson.FORMAT.write(arguments)))
                .build();
        // No proxy may see the token.
        try (HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()) {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new CommandFailed(
                        response.body().isBlank()
                                ? "the host answered " + response.statusCode()
                                : response.body().strip());
            }
            return response.body().strip();
        } catch (IOException e) {
            throw new CommandFailed("the admin port at " + host.admin() + " gave no answer (" + e + ")");
        }
    }

    private RunningHost find(Settings settings) {
        List<RunningHost> hosts = RunningHost.all(settings).stream()
                .filter(host ->
                        port == null || host.port() == port || host.admin().endsWith(":" + port))
                .toList();
        if (hosts.isEmpty()) {
            throw new CommandFailed(
                    "no host is running from " + settings.directory() + (port == null ? "" : " on port " + port)
                            + ": run this in the host's working directory, with the same admin.token_file");
        }
        if (hosts.size() > 1) {
            throw new CommandFailed("several hosts are running in this folder: choose one of "
                    + hosts.stream().map(RunningHost::port).toList() + " with --port");
        }
        return hosts.getFirst();
    }
}
