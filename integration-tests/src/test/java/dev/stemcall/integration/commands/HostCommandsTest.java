package dev.stemcall.integration.commands;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.admin.RunningHost;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.integration.kit.Commands.Result;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Manual;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Texts;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.services.Certificates;
import dev.stemcall.wire.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class HostCommandsTest {
    private static final String GAME = """
            ///@ RemoteRequest Server Version(string note) -> int32
            ///@ Property Player int32 Gold
            import { namespace } from "stemcall";
            export default namespace("Game", {
              server: { Version: (player, note) => 1 },
              admin: { Echo: (first, second) => [first, second] },
              on: { connect(player) { player.Gold = 5; }, stop() { console.log("the stop hook ran"); } },
            });
            """;
    private static final String BROKEN = "///@ RemoteCall Server Lonely()\n";

    @AutoClose
    private final Project project = new Project("my game").write("Game.js", GAME);

    private Launched run(int status, String... words) {
        return project.command(words).exitsWith(status);
    }

    @Test
    void aHostIsRunAdministeredReloadedAndStopped() throws Exception {
        assertThat(run(1, "reload").errors()).startsWith("no host is running");
        Launched host = project.command("run", "--port", "0", "--nodes", "2");
        try (TestPlayer client = host.connect("")) {
            assertThat(client.request("Version", "")).isEqualTo(1);
            assertThat(run(0, "admin", "Echo", "a \"b\"", "@c").output()).isEqualTo("[\"a \\\"b\\\"\",\"@c\"]\n");
            assertThat(run(1, "admin", "Nope", "--port", "" + host.port()).errors())
                    .contains("Echo");

            project.write("Game.js", GAME.replace("=> 1", "=> 2").replace("int32 Gold", "string Gold"));
            assertThat(run(1, "reload").errors()).contains("Gold", "--discard-properties");
            run(0, "reload", "--discard-properties");
            assertThat(client.request("Version", "")).isEqualTo(2);
            Wait.eventually(this::assertMetrics);
            assertThat(host.output()).isEqualTo("listening on 127.0.0.1:" + host.port() + "\n");

            int stopsOfReload = host.errors().split("the stop hook ran", -1).length;
            assertThat(new ProcessBuilder(
                                    "bash", "-c", "kill -HUP " + host.process().pid())
                            .start()
                            .waitFor())
                    .isZero();
            assertThat(client.closed().code()).isEqualTo(Code.SHUTDOWN);
            assertThat(host.exitsWith(0).errors().split("the stop hook ran", -1))
                    .hasSize(stopsOfReload + 2);
        }
        assertThat(project.folder().resolve(".stemcall/hosts")).isEmptyDirectory();
    }

    /** Some of the figures are sampled. */
    @Test
    void failedHooksFailTheReloadAndTheExit() {
        Launched host = project.command("run", "--port", "0");
        assertThat(host.port()).isPositive();
        project.write("Game.js", GAME.replace("stop() {", "start() { throw new Error('no'); }, stop() {"));
        assertThat(run(1, "reload").errors()).contains("The new scripts are live, but", "start did not finish");
        assertThat(run(0, "call", "Version", "").output()).isEqualTo("1\n");
        assertThat(host.terminate()).isOne();
    }

    private void assertMetrics() {
        Settings settings = SettingsLoader.load(project.folder(), Map.of(), List.of());
        URI uri = URI.create("http://" + RunningHost.all(settings).getFirst().admin() + "/metrics");
        String metrics;
        try (InputStream in = uri.toURL().openStream()) {
            metrics = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        assertThat(metrics)
                .containsPattern("stemcall_calls_total\\{call=\"Version\",node=\"[12]\"} 2")
                .contains("stemcall_script_seconds_total{handler=\"connect\",node=\"2\",section=\"on\"}")
                .containsPattern("stemcall_players\\{node=\"[12]\"} 1")
                .contains("stemcall_reloads_total{result=\"failed\"} 1", "code=\"Malformed\"");
        String manual = Manual.page("reference/deployment.md");
        assertThat(metricNames(metrics)).isEqualTo(metricNames(manual));
    }

    private static Set<String> metricNames(String text) {
        return Pattern.compile("stemcall_\\w+")
                .matcher(text)
                .results()
                .map(name -> name.group())
                .collect(Collectors.toSet());
    }

    @Test
    void devFollowsEachSave() throws Exception {
        project.write("Broken.js", BROKEN);
        Launched dev = project.command("dev", "--port", "0");
        Wait.until(() -> dev.errors().contains("Broken.js:1"), dev::errors);
        Wait.eventually(() -> assertThat(editorTypes()).contains("Lonely"));
        Files.delete(project.folder().resolve("scripts/Broken.js"));

        try (TestPlayer client = dev.connect("")) {
            project.write("Game.js", GAME.substring(0, GAME.indexOf("admin")));
            Wait.until(() -> dev.errors().contains("The reload failed"), dev::errors);
            assertThat(client.request("Version", "")).isEqualTo(1);

            project.write("new/version.js", "///@ Struct Fresh(int32 a)\nexport const version = 2;");
            project.write(
                    "Game.js", GAME.replace("=> 1", "=> version") + "import { version } from './new/version.js';");
            Wait.until(() -> Objects.equals(client.request("Version", ""), 2), dev::errors);
            Wait.eventually(() -> assertThat(editorTypes()).contains("Fresh").doesNotContain("Lonely"));
        }
        dev.process().destroy();
        dev.exitsWith(0);
    }

    private String editorTypes() {
        try (Stream<Path> files = Files.walk(project.folder().resolve(".stemcall/types"))) {
            return files.filter(Files::isRegularFile).map(Texts::read).collect(Collectors.joining());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void checkWarnsWithStatus0AndFailsWith1() {
        assertThat(errorsInThisJvm(0, "check", project.scripts())).contains("Game.js:1", "MaxBytes");
        Texts.write(project.folder().resolve("other/Broken.js"), BROKEN);
        assertThat(run(1, "check", "other").errors()).contains("Broken.js:1: ").doesNotContain("Exception");
    }

    private static String errorsInThisJvm(int status, Object... words) {
        Result result = stemcall(words);
        assertThat(result.status()).as(result.err()).isEqualTo(status);
        return result.err();
    }

    @Test
    void aHostThatCannotStartSaysWhyInALine() throws Exception {
        assertThat(run(1, "dev", "missing").errors()).contains("does not exist").hasLineCount(1);
        Files.createDirectory(project.folder().resolve("empty"));
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(run(1, "run", "empty", "--port", "" + taken.getLocalPort())
                            .errors())
                    .contains("can't listen on 127.0.0.1:" + taken.getLocalPort())
                    .doesNotContain("\tat ");
        }
    }

    @Test
    void aJsonLogHasTheErrorsOfAFailedStartAsEntries() {
        project.delete("Game.js").write("A.js", "///@ Nonsense\n").write("B.js", "///@ Nonsense\n");

        List<String> messages = run(1, "run", "--port", "0", "--set", "log.format=json")
                .errors()
                .lines()
                .map(line -> JsonMapper.shared().readTree(line))
                .filter(entry -> entry.get("level").asString().equals("ERROR"))
                .map(entry -> entry.get("formattedMessage").asString())
                .toList();

        assertThat(messages)
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("A.js:1: "),
                        second -> assertThat(second).startsWith("B.js:1: "));
    }

    @Test
    void callFollowsTheSettingsToTlsAndTrustsOnlyTheirCertificate() throws Exception {
        Certificates own = Certificates.make(project.folder(), "game.example");
        Certificates other =
                Certificates.make(Files.createDirectory(project.folder().resolve("other")), "localhost");
        String certificate = "listen.tls_certificate_file=";
        int port = project.set(certificate + own.certificate(), "listen.tls_key_file=" + own.key())
                .start()
                .port();

        assertThat(stemcall("call", "Version", "x", "--port", port, "--set", certificate + own.certificate()))
                .isEqualTo(new Result(0, "1\n", ""));
        assertThat(errorsInThisJvm(
                        1, "call", "Version", "x", "--port", port, "--set", certificate + other.certificate()))
                .contains("its certificate is not the one in " + other.certificate());
    }

    @Test
    void wrongUsageIsStatus2() throws Exception {
        assertThat(errorsInThisJvm(2)).contains("Usage: stemcall");
        assertThat(errorsInThisJvm(2, "run", "--set", "listen.prot=1"))
                .contains("listen.port")
                .hasLineCount(1);
        assertThat(run(2, "dev", "--set", "listen.host=0.0.0.0").errors()).contains("loopback");
    }
}
