package dev.stemcall.host.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsLoaderTest {
    @TempDir
    Path directory;

    private Settings load(String file, Map<String, String> environment, String... overrides) throws IOException {
        Files.writeString(directory.resolve("stemcall.toml"), file);
        return SettingsLoader.load(directory, environment, List.of(overrides));
    }

    @Test
    void theLaterSourceWins() throws IOException {
        Settings settings = load(
                "[limits]\nrefusals = 1\ncalls_per_second = 1\nmax_connections = 1",
                Map.of("STEMCALL_LIMITS_CALLS_PER_SECOND", "2", "STEMCALL_LIMITS_MAX_CONNECTIONS", "2"),
                "limits.max_connections=9",
                "limits.max_connections=3_000");
        assertThat(settings.limits().maxPayloadBytes()).isEqualTo(1 << 20);
        assertThat(settings.limits().refusals()).isEqualTo(1);
        assertThat(settings.limits().callsPerSecond()).isEqualTo(2);
        assertThat(settings.limits().maxConnections()).isEqualTo(3000);
    }

    @Test
    void aMisnamedFileOrABrokenLinkIsNotPassedOver() throws IOException {
        Files.writeString(directory.resolve("Stemcall.toml.txt"), "");
        assertThatThrownBy(() -> SettingsLoader.load(directory, Map.of(), List.of()))
                .hasMessage("Stemcall.toml.txt is not read: rename it to stemcall.toml");
        Files.createSymbolicLink(directory.resolve("stemcall.toml"), directory.resolve("gone"));
        assertThatThrownBy(() -> SettingsLoader.load(directory, Map.of(), List.of()))
                .hasMessageContainingAll("can't read", "NoSuchFile");
    }

    @Test
    void aFileFromNotepadOrAnEmptyOneWorks() throws IOException {
        assertThat(load("\uFEFF[listen]\r\n\tport = 7500\r\n", Map.of())
                        .listen()
                        .port())
                .isEqualTo(7500);
        assertThat(load("", Map.of()).listen().port()).isEqualTo(7400);
    }

    @Test
    void anotherEncodingIsNamed() throws IOException {
        Files.writeString(directory.resolve("stemcall.toml"), "[listen]", StandardCharsets.UTF_16);
        assertThatThrownBy(() -> SettingsLoader.load(directory, Map.of(), List.of()))
                .hasMessageContaining("not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            listen.prot = 1           | stemcall.toml: there is no setting listen.prot; did you mean listen.port?
            port = 1                  | did you mean listen.port?
            limits.idle_ms = 1        | did you mean timeouts.idle_ms?
            listen.port = 65536       | stemcall.toml: listen.port is 65536, but must be a whole number from 0 to 65535
            listen.port = "80"        | listen.port is "80", but must be a whole number
            timeouts.idle_ms = 0      | from 1 to
            timeouts.idle_ms = 1.5    | is 1.5
            auth.guests = "yes"       | must be true or false
            listen.origins = "a"      | must be a list
            log.format = "xml"        | one of [text, json]
            listen.port =             | stemcall.toml:1: this is not valid TOML
            log.format = json         | put it in double quotes
            listen.host = 0.0.0.0     | put it in double quotes
            game.id = 9007199254740993 | [game] holds a value
            """)
    void aFaultIsNamed(String file, String message) {
        assertThatThrownBy(() -> load(file, Map.of()))
                .isInstanceOf(BadSetting.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFaultNamesItsSource() {
        assertThatThrownBy(() -> load("", Map.of("STEMCALL_LISTEN_PROT", "1")))
                .hasMessageStartingWith("STEMCALL_LISTEN_PROT: ");
        assertThatThrownBy(() -> load("", Map.of(), "cluster.nodes=many"))
                .hasMessageStartingWith("--set: cluster.nodes is \"many\"");
        assertThatThrownBy(() -> load("", Map.of(), "cluster.nodes")).hasMessageContaining("key=value");
    }

    @Test
    void otherProgramsVariablesArePassedOver() throws IOException {
        Map<String, String> environment = Map.of(
                "STEMCALL_JAVA_OPTIONS", "-Xmx1g",
                "STEMCALL_TEST_ALL", "1",
                "STEMCALL_LOG", "x",
                "STEMCALL_LOG_FOLDER", "x",
                "STEMCALL_LOG_LEVEL", "WARN");
        assertThat(load("", environment).log().level()).isEqualTo(Settings.Log.Level.WARN);
    }

    @Test
    void wordsNeedNoQuotes() throws IOException {
        Settings settings = load(
                "",
                Map.of(),
                "auth.jwt_issuer=12=3",
                "listen.origins=https://a, https://b",
                "listen.proxies=[\"::1\"]");
        assertThat(settings.auth().jwtIssuer()).isEqualTo("12=3");
        assertThat(settings.listen().origins()).containsExactly("https://a", "https://b");
        assertThat(settings.listen().proxies()).containsExactly("::1");
    }

    @Test
    void theGameTableIsFreeForm() throws IOException {
        Settings settings = load(
                "[game]\nmaxPlayers = 4\npin = 'x'\nspeeds = [1, 2.5]\n[game.shop]\nopen = true",
                Map.of("STEMCALL_GAME_MAX_PLAYERS", "8"),
                "game.pin=1234",
                "game.shop.name=Ye Olde");
        assertThat(settings.game())
                .isEqualTo(Map.of(
                        "maxPlayers",
                        8,
                        "pin",
                        "1234",
                        "speeds",
                        List.of(1, 2.5),
                        "shop",
                        Map.of("open", true, "name", "Ye Olde")));
    }

    @Test
    void secretsAreNeverShown() throws IOException {
        Settings settings = load(
                "",
                Map.of(),
                "auth.jwt_secret=hunter2",
                "storage.url=hunter2",
                "cluster.bus=hunter2",
                "game.key=hunter2");
        assertThat(settings + " " + settings.storage()).doesNotContain("hunter2");
        for (String file :
                List.of("auth.jwt_secret = hunter2", "auth.jwt_secret = ['hunter2']", "auth.jwt_secert = 'hunter2'")) {
            assertThatThrownBy(() -> load(file, Map.of()))
                    .isInstanceOf(BadSetting.class)
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void theManualListsEveryKey() throws IOException {
        String page = Files.readString(Path.of(System.getProperty("stemcall.root"), "docs/reference/settings.md"));
        assertThat(page)
                .contains(Keys.names().stream().map(key -> "`" + key + "`").toList());
    }

    @Test
    void thePlatformsPortIsTheDefault() throws IOException {
        Map<String, String> platform = Map.of("PORT", "8080");
        assertThat(load("", platform).listen().port()).isEqualTo(8080);
        assertThat(load("listen.port = 7500", platform).listen().port()).isEqualTo(7500);
        assertThatThrownBy(() -> load("", Map.of("PORT", "http"))).hasMessageStartingWith("PORT: ");
    }

    @Test
    void theVariablesOfAKubernetesServiceAreNoSettings() throws IOException {
        Settings settings = load(
                "",
                Map.of(
                        "STEMCALL_ADMIN_PORT", "tcp://10.0.0.1:7401",
                        "STEMCALL_ADMIN_PORT_7401_TCP", "tcp://10.0.0.1:7401",
                        "STEMCALL_ADMIN_PORT_7401_TCP_PORT", "7401",
                        "STEMCALL_ADMIN_SERVICE_HOST", "10.0.0.1",
                        "STEMCALL_ADMIN_SERVICE_PORT_HTTP", "7401",
                        "STEMCALL_ADMIN_HOST", "::1",
                        "STEMCALL_GAME_SERVICE_HOST", "shop"));
        assertThat(settings.admin().port()).isEqualTo(-1);
        assertThat(settings.admin().host()).isEqualTo("::1");
        assertThat(settings.game()).containsValue("shop");
    }

    @Test
    void theTotalsFollowTheHeap() throws IOException {
        Settings.Limits limits = load("", Map.of()).limits();
        long heap = Runtime.getRuntime().maxMemory();
        assertThat(limits.totalInboundBytes() + limits.totalOutboundBytes() + limits.totalArgumentBytes())
                .isBetween(heap / 4, heap / 3);
    }
}
