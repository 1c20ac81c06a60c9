package dev.stemcall.integration.cluster;

import static dev.stemcall.integration.kit.Failures.assertCode;
import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.Client;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.integration.kit.CuttingProxy;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is left when a node goes, in good order or not. */
class LeavingTest extends OnRealServers {
    /** For a host that must outlive a stall before the test makes it lose its lease. */
    private static final String MIDDLING_LEASE = "cluster.lease_ms=10000";

    @Test
    void sigtermHandsAreasOverWithTheirState() {
        Launched leaving = remoteMember().launch(JAVA_OPTIONS, "run");
        TestHost staying = remoteMember().set("cluster.nodes=2").start();
        Remote ann = new Remote(staying.connect());
        Remote bob = new Remote(staying.connect());
        Remote cat = new Remote(kept(leaving.connect("cat")));
        List<String> rooms = IntStream.range(0, 40)
                .mapToObj(_ -> ann.areaOn(cat.node(), "Room"))
                .toList();
        List<Long> boxes = new ArrayList<>();
        for (String room : rooms) {
            ann.add(room, ann, bob, cat);
            boxes.add(ann.spawn(room, "Box", ann));
            cat.run(
                    "set %1$s Score 1; set %1$s Private 2; set %2$s Secret 3; set %2$s Private 4",
                    room, boxes.getLast());
        }
        long cats = ann.spawn(rooms.getFirst(), "Box", cat);
        log.clear();

        leaving.process().destroy();
        int counted = 0;
        for (; leaving.process().isAlive(); counted++) {
            assertThat(bob.run("count %1$s; there %2$s get %2$s Private", boxes.getFirst(), rooms.getLast()))
                    .isEqualTo("2");
        }

        assertThat(leaving.status()).as(leaving.output()).isZero();
        assertThat(leaving.output()).contains("disconnect cat Shutdown").doesNotContain("WARN", "ERROR");
        assertCode(Code.SHUTDOWN, cat.player().closed());
        Truth truth = Truth.awaitSeenBy(List.of(ann, bob), "after SIGTERM");
        assertThat(truth.areas)
                .hasSize(rooms.size())
                .allMatch(room -> room.score() == 1 && room.members().size() == 2);
        assertThat(truth.entities)
                .extracting(Truth.Thing::id)
                .containsExactlyInAnyOrderElementsOf(boxes)
                .doesNotContain(cats);
        assertThat(truth.entities).allMatch(box -> box.secret() == 3 && box.owner() == ann.id());
        bob.await(Integer.toString(4 + counted), "at %1$s get %1$s Private", boxes.getFirst());
        assertThat(log.story()).noneMatch(line -> line.startsWith("created") || line.contains("entered"));
    }

    @Test
    void hostsComeAndGoWhilePlayersWalk() {
        Walk walk = new Walk(
                Long.getLong("stemcall.seed", 3),
                remoteMember().set("cluster.nodes=2").start()::connect);
        for (int round = 0; round < Integer.getInteger("stemcall.rounds", 3); round++) {
            List<TestHost> guests =
                    List.of(remoteMember().start(), remoteMember().start());
            Remote first = walk.clients.getFirst().sync();
            String room = first.areaOn(new Remote(guests.getFirst().connect()).node(), "Room");
            long rock = first.spawn(room, "Rock", 0);

            walk.renameAreas();
            walk.stir(200);
            walk.settle();

            List<CompletableFuture<Void>> closings = guests.stream()
                    .map(guest -> CompletableFuture.runAsync(guest::close, Thread::startVirtualThread))
                    .toList();
            walk.stir(200);
            closings.forEach(Wait::of);

            assertThat(walk.settle().entities).extracting(Truth.Thing::id).contains(rock);
        }
    }

    @Test
    void afterKillNineAreasOpenAgainAndViewersCatchUp() throws Exception {
        Launched doomed = remoteMember()
                .set(System.getProperty("stemcall.lease", MIDDLING_LEASE))
                .launch(JAVA_OPTIONS, "run");
        TestHost staying = remoteMember().set("cluster.lease_ms=16000").start();
        Remote ann = new Remote(staying.connect());
        CuttingProxy proxy = kept(new CuttingProxy(doomed.port()));
        Remote cat = new Remote(kept(new TestPlayer(Client.builder(proxy.url("tcp"))
                .contract(staying.server().contract())
                .token("cat"))));
        long node = cat.node();
        String room = ann.areaOn(node, "Room");
        String safe = ann.areaOn(ann.node(), "Room");
        ann.add(room, ann, cat);
        ann.add(safe, ann, cat);
        long lost = ann.spawn(room, "Box", ann);
        long mover = ann.spawn(safe, "Box", ann);
        cat.run("set %s Score 1", room);
        CompletableFuture<Object> begun = ann.start("at #%s sleep 600000", node);
        ann.sync();
        log.clear();

        proxy.leadTo(staying.port());
        doomed.close();
        long killedNanos = System.nanoTime();
        CompletableFuture<Object> late = ann.start("at #%s node", node);
        CompletableFuture<Object> move = ann.start("move %s %s", mover, room);

        log.storyWith("created " + Remote.nameOf(room) + " at " + ann.node());
        System.out.printf(
                "The area opened again %d ms after the kill%n", (System.nanoTime() - killedNanos) / 1_000_000);
        assertThat(assertFails(Code.REFUSED, () -> Wait.of(late)))
                .as("no node can know that it never arrived")
                .startsWith("Timeout");
        assertThat(assertFails(Code.REFUSED, () -> Wait.of(begun))).startsWith("Timeout");
        assertThat(assertFails(Code.REFUSED, () -> Wait.of(move))).startsWith("Unavailable");
        log.storyWith(ann.id() + " entered " + Remote.nameOf(room) + " at " + ann.node());
        log.storyWith(cat.id() + " left " + Remote.nameOf(safe) + " at " + ann.node());
        assertThat(Truth.awaitSeenBy(List.of(ann), "after the kill").entities)
                .extracting(Truth.Thing::id)
                .containsExactly(mover);
        assertThat(ann.seeArea(room).get("Score")).isEqualTo(0);
        assertThat(ann.failure("at %s node", lost)).startsWith("NotFound");
        assertCode(Code.NOT_FOUND, cat.player().closed());
        assertThat(staying.connect("cat").id()).isNotEqualTo(cat.id());
    }

    @Test
    void aNodeThatHasNotHeardOfItsDeathCannotWrite() {
        Project project = member().set("cluster.lease_ms=36000000").script("Save", Language.GROOVY, """
                RemoteRequest Server Save(string key) -> string
                """, "", """
                @ServerRemoteCall String Save(Player player, String key) {
                    try { Host.await(Host.storage.put(key, 1)); 'saved' } catch (error) { error.code }
                }
                """);
        TestPlayer ann = project.start().connect();
        Store store = kept(Stores.open(project.settings()));
        assertThat(ann.request("Save", "in time")).isEqualTo("saved");

        Wait.of(store.leases(project.settings().cluster().name()).leave(1));

        assertThat(ann.request("Save", "late")).isEqualTo("Unavailable");
        assertThat(Wait.of(store.read(List.of("late"))).getFirst().value()).isNull();
    }

    @Test
    void aDatabaseOutageStopsTheNodesAndFreshOnesTakeTheirPlace() throws Exception {
        TestHost host = remoteMember().set(MIDDLING_LEASE, "cluster.nodes=2").start();
        Remote ann = new Remote(host.connect("ann"));
        long node = ann.node();
        ann.add("Room:hall", ann);
        ann.run("at Room:hall set Room:hall Score 1");

        database.crash();
        try {
            assertCode(Code.UNAVAILABLE, ann.player().closed());
            assertThat(host.server().ready()).isFalse();
            log.await("A new node can't join yet");
            // The other node's lease may run a little longer, and must not be renewed.
            Wait.until(() -> log.text().split("has stopped, because", -1).length > 2, log::text);
        } finally {
            database.start();
        }

        Wait.until(() -> log.text().split("A new node has joined", -1).length > 2, log::text);
        Wait.until(host.server()::ready, log::text);
        Remote again = new Remote(host.connect("ann"));
        assertThat(again.node()).isGreaterThan(node);
        again.add("Room:hall", again);
        assertThat(again.seeArea("Room:hall").get("Score")).isEqualTo(0);
    }
}
