package dev.stemcall.integration.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.host.admin.AdminToken;
import dev.stemcall.host.admin.RunningHost;
import dev.stemcall.integration.kit.CuttingProxy;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Texts;
import dev.stemcall.integration.kit.Wait;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Churn, moves between two nodes, saves, cut links and reloads against the launcher. It takes seconds, or as many minutes as {@code soak.minutes} says. */
class SoakTest {
    private static final int MINUTES = Integer.getInteger("soak.minutes", 0);
    private static final int ROUNDS = Math.max(1, 2 * MINUTES);
    private static final Duration HALF_ROUND = Duration.ofSeconds(MINUTES == 0 ? 1 : 15);
    private static final int CUTS_IN_A_ROUND = MINUTES == 0 ? 3 : 20;
    private static final int PLAYERS = 16;
    private static final List<String> SCRIPTS = List.of("Left.js", "Right.groovy");
    private static final String JAVA_OPTIONS =
            "-Xmx256m -XX:MaxDirectMemorySize=64m -Dio.netty.leakDetection.level=paranoid";

    private final Tally tally = new Tally();
    private final List<Memory> samples = new ArrayList<>();
    private volatile boolean playing = true;

    /** In MiB. */
    private record Memory(double heap, double metaspace, double direct) {
        static Memory of(TestPlayer observer) {
            double[] sizes = ((List<?>) observer.request("Memory"))
                    .stream().mapToDouble(bytes -> (Long) bytes / 0x1p20).toArray();
            return new Memory(sizes[0], sizes[1], sizes[2]);
        }

        @Override
        public String toString() {
            return "heap %.1f, metaspace %.1f, direct %.1f MiB".formatted(heap, metaspace, direct);
        }
    }

    @Test
    void noCallIsLostOrDoubledAndMemoryStaysFlat() throws Exception {
        try (Project project = new Project()) {
            SCRIPTS.forEach(name -> project.write(
                    name, Texts.read(Project.ROOT.resolve("integration-tests/src/test/resources/soak/" + name))));
            Launched host =
                    project.launch((MINUTES == 0 ? Launched.CHEAP + " " : "") + JAVA_OPTIONS, "run", "--nodes", "2");
            try (TestPlayer observer =
                            new TestPlayer(TestPlayer.builder(host.port()).on("Heard", _ -> {}));
                    CuttingProxy proxy = new CuttingProxy(host.port());
                    ExecutorService players = Executors.newVirtualThreadPerTaskExecutor()) {
                proxy.cutAtRandom(1, 20_000);
                IntStream.range(0, PLAYERS)
                        .forEach(seed -> players.execute(
                                () -> churn(seed, observer.client().contract(), proxy)));
                try {
                    Wait.until(() -> tally.calls.sum() >= PLAYERS, () -> tally);
                    for (int round = 0; round < ROUNDS; round++) {
                        for (int cut = 0; cut < CUTS_IN_A_ROUND; cut++) {
                            Thread.sleep(HALF_ROUND.dividedBy(CUTS_IN_A_ROUND));
                            proxy.cut();
                        }
                        reload(project, round);
                        Thread.sleep(HALF_ROUND);
                        samples.add(Memory.of(observer));
                        observer.events();
                        System.out.printf("Round %d of %d: %s; %s%n", round + 1, ROUNDS, tally, samples.getLast());
                    }
                    Wait.until(() -> tally.resumes.sum() > 0, () -> tally);
                } finally {
                    playing = false;
                }
            }
            System.out.printf(
                    "In all: %s; the host took %s of CPU%n",
                    tally, host.process().info().totalCpuDuration().orElseThrow());
            assertThat(tally.faults).as(host.output()).isEmpty();
            assertThat(host.terminate()).as(host.output()).isZero();
            assertThat(host.output()).doesNotContain("LEAK", "ERROR", "OutOfMemory");
        }

        assertThat(tally.lost.sum() + tally.doubled.sum()).as("%s", tally).isZero();

        assertFlat(Memory::heap);
        assertFlat(Memory::metaspace);
        assertFlat(Memory::direct);
    }

    private void churn(int seed, Contract contract, CuttingProxy proxy) {
        Random random = new Random(seed);
        while (playing) {
            ClientBuilder builder = Client.builder(proxy.url(random.nextBoolean() ? "tcp" : "ws"))
                    .contract(contract);
            new SoakPlayer(tally).play(builder, random.nextInt(1, 200), () -> playing);
        }
    }

    private static void reload(Project project, int version) throws Exception {
        SCRIPTS.forEach(name -> project.edit(name, "Version " + version, "Version " + (version + 1)));
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://"
                        + RunningHost.all(project.settings()).getFirst().admin() + "/reload"))
                .header("Authorization", "Bearer " + AdminToken.read(project.settings()))
                .POST(HttpRequest.BodyPublishers.ofString("[]"))
                .build();
        try (HttpClient http =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        }
    }

    /** The first half is for warming up. The least of each later quarter passes over what a collection happened to keep. */
    private void assertFlat(ToDoubleFunction<Memory> part) {
        if (ROUNDS >= 8) {
            double third = samples.subList(ROUNDS / 2, ROUNDS * 3 / 4).stream()
                    .mapToDouble(part)
                    .min()
                    .orElseThrow();
            double fourth = samples.subList(ROUNDS * 3 / 4, ROUNDS).stream()
                    .mapToDouble(part)
                    .min()
                    .orElseThrow();
            assertThat(fourth).as("%s", samples).isLessThanOrEqualTo(third * 1.05 + 1);
        }
    }
}
