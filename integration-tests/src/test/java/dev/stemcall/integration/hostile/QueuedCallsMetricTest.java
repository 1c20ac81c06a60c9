package dev.stemcall.integration.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Wait;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class QueuedCallsMetricTest {
    @AutoClose
    private final Project project = new Project().write("Game.js", """
            ///@ RemoteCall Server Block()
            import { Host, namespace } from "stemcall";
            let release;
            export default namespace("Game", {
              server: { Block: (player) => new Promise((resolve) => (release = resolve)) },
              admin: { Release: () => release(), Kick: () => Host.players.forEach((player) => player.kick("bye")) },
            });
            """);

    @Test
    void itCountsACallUntilThatStartsOrIsDropped() {
        TestHost host = project.set("timeouts.shutdown_ms=100").start();
        RawClient client = host.raw();
        for (int i = 0; i < 4; i++) {
            client.call(host.id("Block"), new byte[0]);
        }
        awaitQueued(host, 3);
        host.admin("Release");
        awaitQueued(host, 2);
        host.admin("Kick");
        host.admin("Release");
        awaitQueued(host, 0);
    }

    private static void awaitQueued(TestHost host, int calls) {
        URI uri = URI.create("http://127.0.0.1:" + host.server().adminAddress().getPort() + "/metrics");
        Wait.eventually(() -> {
            try (InputStream in = uri.toURL().openStream()) {
                assertThat(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                        .contains("stemcall_queued_calls{node=\"1\"} " + calls + ".0");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
