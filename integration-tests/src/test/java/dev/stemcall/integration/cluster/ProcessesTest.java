package dev.stemcall.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.client.Client;
import dev.stemcall.host.StartFailed;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.integration.kit.CuttingProxy;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.services.LocalServer;
import dev.stemcall.integration.services.PulsarServer;
import dev.stemcall.integration.suite.SampleTest;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Hosts that are all up, and joined by a real broker. */
class ProcessesTest extends OnRealServers {
    @Test
    void threeProcessesPlayTheSampleOnNats() throws Exception {
        playTheSample(nats);
    }

    @Test
    void threeProcessesPlayTheSampleOnPulsar() throws Exception {
        playTheSample(kept(PulsarServer.launch()));
    }

    private void playTheSample(LocalServer broker) throws Exception {
        String storage = database.newDatabase();
        List<Launched> hosts = IntStream.range(0, 3)
                .mapToObj(_ -> member().set("cluster.bus=" + broker.url(), "storage.url=" + storage)
                        .launch(JAVA_OPTIONS, "run", Project.SAMPLE.toString()))
                .toList();
        hosts.forEach(Launched::port);
        List<TestPlayer> players =
                hosts.stream().map(host -> kept(host.connect(""))).toList();

        SampleTest.play(players.get(0), players.get(1), players.get(2));

        hosts.forEach(host -> host.process().destroy());
        assertThat(hosts).allSatisfy(host -> {
            assertThat(host.status()).as(host.output()).isZero();
            assertThat(host.output()).doesNotContain("ERROR");
        });
    }

    @Test
    void aHostWithABrokerAndNoSharedStorageRefusesToStart() {
        assertThatThrownBy(remoteMember().set("storage.url=sqlite:data/own.db")::start)
                .isInstanceOf(StartFailed.class)
                .hasMessageContainingAll("cluster.bus", "storage.url");
    }

    @Test
    void aRenewalDoesNotWaitBehindARushOfLogins() {
        Settings settings = member().settings();
        Leases leases = kept(Stores.open(settings)).leases(settings.cluster().name());
        long node = Wait.of(leases.join(Wait.PATIENCE));
        // The rush is played by a callback that holds the claims' thread. One that is added too late runs here instead.
        CompletableFuture<Void> rush = new CompletableFuture<>();
        Thread test = Thread.currentThread();
        Runnable hold = () -> {
            if (!Thread.currentThread().equals(test)) {
                rush.join();
            }
        };
        CompletableFuture<Leases.Claim> behind;
        try {
            Wait.until(() -> !leases.claim("account:first", node).thenRun(hold).isDone(), () -> "a held thread");
            behind = leases.claim("account:last", node);
            assertThat(Wait.of(leases.renew(node, Wait.PATIENCE))).contains(node);
            assertThat(behind).isNotDone();
        } finally {
            rush.complete(null);
        }
        assertThat(Wait.of(behind).holder()).isEqualTo(node);
    }

    @Test
    void nodesWithDifferentScriptsWorkTogetherOnWhatTheyShare() {
        Project old = remoteMember();
        TestHost oldHost = old.start();
        Remote ann = new Remote(oldHost.connect());
        Remote bob = new Remote(withNews(remoteMember()).start().connect());
        String room = ann.areaOn(bob.node(), "Room");
        ann.add(room, ann, bob);

        bob.run("set %1$s Score 1; set %1$s Extra 2", room);
        assertThat(ann.sync().seeArea(room).get("Score")).isEqualTo(1);
        assertThat(bob.player().request("AskFirstNode")).isEqualTo("UnknownCall");
        log.await("which this node's scripts don't declare");
        for (int i = 0; i < 6; i++) {
            assertThat(bob.run("at Cave:c%s node", i))
                    .as("the home of a new kind")
                    .isEqualTo(Long.toString(bob.node()));
        }
        String oldRoom = ann.areaOn(ann.node(), "Room");
        long box = bob.spawn(room, "Box", 0);
        assertThat(bob.failure("set %1$s Extra 3; move %1$s %2$s", box, oldRoom))
                .startsWith("Unavailable");
        assertThat(bob.run("get %s Extra", box)).isEqualTo("3");

        withNews(old);
        oldHost.reload();
        Remote cat = new Remote(oldHost.connect());
        cat.add(room, cat);
        assertThat(cat.seeArea(room).get("Extra")).isEqualTo(2);
        assertThat(bob.player().request("AskFirstNode")).isEqualTo("answered");
        bob.run("move %s %s", box, oldRoom);
    }

    @Test
    void aHandoverPassesOverANodeThatDoesNotDeclareTheKind() {
        TestHost leaving = withNews(remoteMember()).start();
        remoteMember().start();
        Remote ann = new Remote(withNews(remoteMember()).start().connect());
        long node = new Remote(leaving.connect()).node();
        List<String> caves =
                IntStream.range(0, 12).mapToObj(_ -> ann.areaOn(node, "Cave")).toList();
        caves.forEach(cave -> ann.run("at %1$s set %1$s Depth 7", cave));

        leaving.close();

        assertThat(caves)
                .allSatisfy(cave ->
                        assertThat(ann.run("at %1$s get %1$s Depth", cave)).isEqualTo("7"));
    }

    private static Project withNews(Project project) {
        return project.script("News", Language.GROOVY, """
                Area Cave
                Property Cave int32 Depth
                Property Room int32 Extra Sync Viewers
                Property Box int32 Extra
                RemoteRequest Server AskFirstNode() -> string
                RemoteRequest Node Novelty() -> string
                """, "", """
                @NodeRemoteCall String Novelty() { 'answered' }
                @ServerRemoteCall String AskFirstNode(Player player) {
                    try { Host.await(Host.nodes[0].NodeCall.Novelty()) } catch (error) { error.code }
                }
                """);
    }

    @Test
    void aBrokerOutageHoldsSendersBackAndLosesNothing() throws Exception {
        Remote ann = new Remote(remoteMember().start().connect());
        Remote bob = new Remote(remoteMember().start().connect());
        long node = bob.node();
        ann.sync();

        nats.crash();
        int sent;
        CompletableFuture<Object> heldBack;
        try {
            sent = Integer.parseInt(ann.run("flood #%s", node));
            heldBack = ann.start("node");
            assertThat(bob.run("sleep 300; node")).isEqualTo(Long.toString(node));
            assertThat(heldBack).as("a call to the congested node").isNotDone();
        } finally {
            nats.start();
        }

        Wait.of(heldBack);
        ann.sync();
        assertThat(sent).as("calls of 500 kB in 32 MiB").isEqualTo(68);
        assertThat(log.story()).contains("flood ended with Unavailable at " + ann.node());
        assertThat(log.story())
                .filteredOn(line -> line.startsWith("bulk"))
                .isEqualTo(IntStream.range(0, sent)
                        .mapToObj(i -> "bulk " + i + " at " + node)
                        .toList());
    }

    @Test
    void aClientResumesAtAnotherHostAndGoesOnWhenThatOneStops() throws IOException {
        TestHost home = remoteMember().start();
        TestHost other = remoteMember().start();
        CuttingProxy proxy = kept(new CuttingProxy(home.port()));
        Remote ann = new Remote(kept(new TestPlayer(Client.builder(proxy.url("ws"))
                .contract(home.server().contract())
                .requestTimeout(Wait.PATIENCE))));
        long node = ann.node();

        proxy.leadTo(other.port());
        proxy.cut();
        assertThat(ann.node()).isEqualTo(node);
        assertThat(other.server().stats().connections()).isEqualTo(1);

        proxy.leadTo(home.port());
        other.close();
        assertThat(ann.node()).isEqualTo(node);
    }
}
