package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import dev.stemcall.integration.services.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the console's views take in a large world, and what they cost its node. */
final class Console {
    private static final int ENTITIES_IN_AN_AREA = 1000;

    /** A request, and the least time that the page leaves between two. */
    private record View(String title, String endpoint, String body, int everyMillis) {
        static View list(String title, String family, String search) {
            return new View(title, "objects", "{\"family\":\"%s\",\"search\":\"%s\"}".formatted(family, search), 3000);
        }
    }

    private static final List<View> VIEWS = List.of(
            new View("Overview", "overview", "{}", 2000),
            View.list("Players", "player", ""),
            View.list("Players, searched", "player", "hero 77"),
            View.list("Entities", "entity", ""),
            View.list("Entities, searched", "entity", "goblin 777"));

    private Console() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException {
        int players = rig.count(10_000, 100);
        int areas = rig.count(100, 2);
        Table table = new Table(
                "The console of one node with %s players and %s entities. The share is of the node's core, at the page's fastest refresh."
                        .formatted(Figures.whole(players), Figures.whole(areas * ENTITIES_IN_AN_AREA)),
                "",
                "first answer",
                "median answer",
                "node CPU each",
                "share");
        try (Running host = rig.launch("run", rig.project("bench/scripts/console"));
                HttpClient http = HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .build()) {
            host.crowd().growTo(players);
            for (int area = 0; area < areas; area++) {
                host.crowd().ask("Fill", area);
            }
            URI link = URI.create(Programs.run(
                            host.folder(),
                            List.of(
                                    "env",
                                    "JAVA_HOME=" + System.getProperty("java.home"),
                                    "bash",
                                    Rig.LAUNCHER.toString(),
                                    "console"))
                    .strip());
            String session = send(http, link, "login", link.getFragment().replace("login=", ""), "{}")
                    .replaceAll(".*:\"|\"}", "");
            for (View view : VIEWS) {
                List<Double> nanos = new ArrayList<>();
                long cpuBefore = host.threadCpuNanos("node-1");
                while (nanos.size() < rig.count(20, 2)) {
                    long start = System.nanoTime();
                    send(http, link, view.endpoint(), session, view.body());
                    nanos.add((double) (System.nanoTime() - start));
                }
                double cpuNanos = (double) (host.threadCpuNanos("node-1") - cpuBefore) / nanos.size();
                table.row(
                        view.title(),
                        Figures.millis(nanos.getFirst()),
                        Figures.millis(Figures.median(nanos)),
                        Figures.millis(cpuNanos),
                        Figures.format(
                                "%.2f%%",
                                100
                                        * cpuNanos
                                        / (double) Duration.ofMillis(view.everyMillis())
                                                .toNanos()));
            }
        }
        return List.of(table.row("Target", "", "", "", "under 2%"));
    }

    private static String send(HttpClient http, URI link, String endpoint, String secret, String body)
            throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(link.resolve("api/" + endpoint))
                        .header("Authorization", "Bearer " + secret)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200 || response.body().contains("\"silent\":[1")) {
            throw new IOException(endpoint + " answered " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }
}
