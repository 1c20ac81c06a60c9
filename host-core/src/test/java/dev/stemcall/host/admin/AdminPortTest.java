package dev.stemcall.host.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.net.Port;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.host.settings.SetupError;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AdminPortTest {
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final List<String> done = new CopyOnWriteArrayList<>();
    private Settings settings;
    private AdminPort port;
    private String token;

    @BeforeEach
    void start(@TempDir Path directory) {
        settings = SettingsLoader.load(directory, Map.of(), List.of("listen.port=0", "timeouts.login_ms=600000"));
        port = open(1000);
        token = "Authorization: Bearer " + AdminToken.read(settings);
    }

    @AfterEach
    void close() {
        port.close();
    }

    private AdminPort open(int mainPort) {
        AdminTarget server = (AdminTarget) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {AdminTarget.class}, (_, method, arguments) -> {
                    done.add(method.getName() + Arrays.toString(arguments));
                    return switch (method.getName()) {
                        case "faults" -> faults;
                        case "ready" -> faults.isEmpty();
                        case "unfinishedHooks" -> List.of();
                        case "admin" -> CompletableFuture.completedFuture("7");
                        case "reload" -> List.of("a change");
                        default -> null;
                    };
                });
        AdminPort bound = AdminPort.bind(
                settings, new InetSocketAddress(InetAddress.getLoopbackAddress(), mainPort), server, null);
        bound.accept();
        return bound;
    }

    private Socket connect() throws IOException {
        Socket socket = new Socket(port.address().getAddress(), port.address().getPort());
        socket.setSoTimeout(60_000);
        return socket;
    }

    private String request(String methodAndPath, String header, String body) throws IOException {
        try (Socket socket = connect()) {
            String text = "%s HTTP/1.1\r\n%s\r\nContent-Length: %d\r\n\r\n%s"
                    .formatted(methodAndPath, header, body.length(), body);
            socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    void healthAndReadinessNeedNoToken() throws IOException {
        assertThat(request("GET /health", "Host: localhost", "")).startsWith("HTTP/1.1 200");
        assertThat(request("GET /ready", "Host: localhost", "")).startsWith("HTTP/1.1 200");
        assertThat(request("GET /health", "Host: other.example", "")).startsWith("HTTP/1.1 403");
        faults.add("node 0 is stuck");
        assertThat(request("GET /health", "Host: localhost", ""))
                .startsWith("HTTP/1.1 503")
                .contains("node 0 is stuck");
        assertThat(request("GET /ready", "Host: localhost", "")).startsWith("HTTP/1.1 503");
    }

    @Test
    void callsAndReloadNeedTheToken() throws IOException {
        for (String header :
                List.of("A: b", "Authorization: Bearer ", token + "0", token.substring(0, token.length() - 1))) {
            assertThat(request("POST /call/Grant", header, "[]")).startsWith("HTTP/1.1 401");
            assertThat(request("POST /reload", header, "")).startsWith("HTTP/1.1 401");
        }
        assertThat(request("GET /reload", token, "")).startsWith("HTTP/1.1 404");
        assertThat(request("POST /call/Grant", token, "[1]")).startsWith("HTTP/1.1 400");
        assertThat(request("POST /call/Grant", token, "[")).startsWith("HTTP/1.1 400");
        assertThat(done).isEmpty();

        assertThat(request("POST /call/Grant", token, "[\"ann\"]")).endsWith("\r\n7\n");
        assertThat(request("POST /reload", token, "")).endsWith("a change\n");
        request("POST /reload?discard-properties", token, "");
        assertThat(done).containsSubsequence("admin[Grant, [ann]]", "reload[false]", "reload[true]");
    }

    @Test
    void aBodyHasALimit() throws IOException {
        assertThat(request("POST /reload", token, " ".repeat(AdminPort.MAX_BODY_BYTES)))
                .startsWith("HTTP/1.1 200");
        try (Socket socket = connect()) {
            String head = "POST /reload HTTP/1.1\r\nContent-Length: " + (AdminPort.MAX_BODY_BYTES + 1) + "\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(StandardCharsets.UTF_8));
            assertThat(socket.getInputStream().readNBytes(12))
                    .asString(StandardCharsets.UTF_8)
                    .isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void connectionsHaveALimit() throws IOException {
        List<Socket> idle = new ArrayList<>();
        while (idle.size() < AdminPort.MAX_CONNECTIONS - 1) {
            idle.add(connect());
        }
        assertThat(request("GET /health", "A: b", "")).startsWith("HTTP/1.1 200");
        idle.add(connect());
        try (Socket extra = connect()) {

            assertThat(extra.getInputStream().read()).isNegative();
        }
        for (Socket socket : idle) {
            socket.close();
        }
    }

    @Test
    void hostsInOneDirectoryShareTheTokenAndAreEachFound() throws IOException {
        Files.writeString(settings.directory().resolve(".stemcall/hosts/killed"), "1 999999999 3000 127.0.0.1:3001\n");
        try (AdminPort second = open(2000)) {
            assertThat(token).endsWith(AdminToken.read(settings));
            assertThat(RunningHost.all(settings))
                    .extracting(RunningHost::admin)
                    .containsExactly(Port.spell(port.address()), Port.spell(second.address()));
        }
        assertThat(RunningHost.all(settings)).extracting(RunningHost::port).containsExactly(1000);
    }

    @Test
    void onlyTheOwnerAndTheGroupMayReadTheToken() throws IOException {
        Path file = AdminToken.file(settings);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        Files.writeString(file, "");
        assertThatThrownBy(() -> open(2000)).isInstanceOf(SetupError.class).hasMessageContaining("at least 16");
        Files.writeString(file, "t".repeat(16));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        assertThat(AdminToken.read(settings)).isEqualTo("t".repeat(16));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        assertThatThrownBy(() -> open(2000)).isInstanceOf(SetupError.class).hasMessageContaining("chmod 600");
    }

    @Test
    void theTokenIsKeptWhereTheSettingsSay(@TempDir Path directory) throws IOException {
        settings = SettingsLoader.load(directory, Map.of(), List.of("listen.port=0", "admin.token_file=keys/admin"));
        port.close();
        port = open(1000);
        String own = Files.readString(directory.resolve("keys/admin")).strip();
        assertThat(request("POST /reload", "Authorization: Bearer " + own, "")).startsWith("HTTP/1.1 200");
        assertThat(request("POST /reload", token, "")).startsWith("HTTP/1.1 401");
    }

    /** The port is one that the test holds, so the refusal shows which was asked for. */
    @Test
    void itsPortIsTheOneThatIsSetOrElseTheNextAfterTheMainOne() {
        int taken = port.address().getPort();
        for (String setting : List.of("admin.port=" + taken, "listen.port=" + (taken - 1))) {
            settings = SettingsLoader.load(settings.directory(), Map.of(), List.of(setting));
            assertThatThrownBy(() -> open(2000))
                    .isInstanceOf(SetupError.class)
                    .hasMessageContainingAll("127.0.0.1:" + taken, "admin.port");
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "needs more than one loopback address")
    void itsAddressIsLoopbackUnlessOneIsSet() {
        assertThat(port.address().getAddress().getHostAddress()).isEqualTo("127.0.0.1");
        settings =
                SettingsLoader.load(settings.directory(), Map.of(), List.of("listen.port=0", "admin.host=127.0.0.2"));
        try (AdminPort other = open(2000)) {
            assertThat(other.address().getAddress().getHostAddress()).isEqualTo("127.0.0.2");
        }
    }
}
