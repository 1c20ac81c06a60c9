package dev.stemcall.integration.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestPlayer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Many bad sockets at once, against default settings and a heap that could not hold what they send. */
class CrowdTest {
    private static final String HELLO = "07" + "01" + "0200" + "00000000";

    /** A Call of 1 MiB begins. */
    private static final String LARGE_FRAME = "808040" + "03";

    private final List<Socket> crowd = new ArrayList<>();

    @Test
    void aGoodClientIsServedThroughout() throws Exception {
        try (Project project = new Project()) {
            project.write("Game.js", """
                    ///@ RemoteRequest Server Add(int32 a, int32 b) -> int32
                    import { namespace } from "stemcall";
                    export default namespace("Game", { server: { Add: (player, a, b) => a + b } });
                    """);
            Launched host = project.command("run", "--port", "0");
            int port = host.port();
            try (TestPlayer good = host.connect("")) {
                byte[] greeting = "STEM".getBytes(StandardCharsets.US_ASCII);
                byte[] unfinishedHeaders =
                        ("GET / HTTP/1.1\r\nA: " + "a".repeat(16_000)).getBytes(StandardCharsets.US_ASCII);
                byte[] mostOfAFrame = new byte[700_000];
                for (int i = 0; i < 1000; i++) {
                    join(port);
                    join(port, unfinishedHeaders);
                    join(port, greeting, HexFormat.of().parseHex(HELLO + LARGE_FRAME), mostOfAFrame);
                    if (i % 50 == 0) {
                        assertThat(good.request("Add", i, 1)).isEqualTo(i + 1);
                    }
                }
            }
            try (TestPlayer late = host.connect("")) {
                assertThat(late.request("Add", 2, 3)).isEqualTo(5);
            }
            assertThat(host.errors()).doesNotContain("OutOfMemory", "ERROR");
            assertThat(host.errors().lines()).hasSizeLessThan(50);
        } finally {
            for (Socket socket : crowd) {
                socket.close();
            }
        }
    }

    private void join(int port, byte[]... parts) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        crowd.add(socket);
        for (byte[] part : parts) {
            socket.getOutputStream().write(part);
        }
    }
}
