package dev.stemcall.integration.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.Client;
import dev.stemcall.contract.model.Family;
import dev.stemcall.integration.kit.CuttingProxy;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.Log;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** State waits for a client's link, and never costs it the connection. Each test sends many times what may wait. */
@Timeout(300)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SlowLinksTest {
    private final Project project = new Project()
            .pair("Sync", Language.JAVASCRIPT)
            .set("limits.max_outbound_bytes=262144", "limits.total_outbound_bytes=33554432");
    private final TestHost host = project.start();

    @AfterAll
    void stop() {
        project.close();
    }

    private static TestPlayer connect(CuttingProxy link, boolean resume) {
        return new TestPlayer(Client.builder(link.url("tcp")).resume(resume).requestTimeout(Wait.PATIENCE));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLargeAreaArrivesAndPingsDoNotWaitForIt(boolean resume) throws IOException {
        String hall = "large " + resume;
        host.admin("Post", hall, "5000", "x".repeat(1000));
        try (CuttingProxy link = new CuttingProxy(host.port());
                TestPlayer ann = connect(link, resume);
                Log log = new Log()) {
            link.stallClients(true);
            var entered = ann.client().requestAsync("Enter", "Hall", hall);
            ann.call("Mark");
            log.storyWith("marked");
            log.clear();
            var signsAtPong = ann.client()
                    .pingAsync()
                    .thenApply(_ -> ann.client().objects(Family.ENTITY).size());
            ann.call("Mark");
            log.storyWith("marked");
            link.stallClients(false);

            assertThat(Wait.of(signsAtPong)).isLessThan(1000);
            Wait.of(entered);
            assertThat(ann.client().objects(Family.ENTITY)).hasSize(5000);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStalledClientSkipsToTheLatestValue(boolean resume) throws IOException {
        String hall = "busy " + resume;
        try (CuttingProxy link = new CuttingProxy(host.port());
                TestPlayer ann = connect(link, resume)) {
            ann.request("Enter", "Hall", hall);
            link.stallClients(true);
            for (int i = 1; i <= 600; i++) {
                host.admin("Paint", hall, String.format("%10000d", i));
            }
            link.stallClients(false);

            ann.request("Walk", 0.0);
            assertThat((String) ann.client().objects(Family.AREA).getFirst().get("Banner"))
                    .endsWith(" 600");
            assertThat(ann.events().stream()
                            .filter(event -> event.startsWith("Hall.Banner"))
                            .count())
                    .isLessThan(60);
        }
    }

    @Test
    void aCrowdThatEntersAtOnceAllGetsIn() {
        int size = 300;
        byte[] enter = new WireWriter().string("Hall").string("crowd").toBytes();
        List<RawClient> crowd = Stream.generate(host::raw).limit(size).toList();
        crowd.forEach(client -> client.ask(host.id("Enter"), enter));
        for (RawClient client : crowd) {
            // The area, the other players and everyone's monster. A Close on the way is thrown.
            for (int i = 0; i < 2 * size; i++) {
                client.next(FrameKind.APPEAR);
            }
        }
        assertThat(host.server().stats().connections()).isGreaterThanOrEqualTo(size);
        host.dismissClients();
    }
}
