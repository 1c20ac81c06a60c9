package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertCode;
import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.Code;
import org.junit.jupiter.api.Test;

/** What needs a process of its own: a small heap, and a signal. */
class LauncherTest extends OnBothBackends {
    @Test
    void aScriptThatFillsTheHeapIsStoppedAndSigtermStillEndsInGoodOrder() {
        Launched host = project()
                .pair("Runaway", language)
                .script(
                        "Farewell",
                        language,
                        "",
                        "on: { async disconnect(p) { await Host.storage.put('gold', p.Gold); console.log(`saved ${p.Gold}`); } }",
                        "@On void disconnect(Player p) { Host.await(Host.storage.put('gold', p.Gold)); println \"saved $p.Gold\" }")
                // A load that takes a while, so that the watchdog sees the full heap during it.
                .script(
                        "Slow",
                        language,
                        "",
                        "on: ((end) => { while (Date.now() < end); return {}; })(Date.now() + 300)",
                        "Slow() { long end = new Date().time + 300; while (new Date().time < end) {} }; @On void start() {}")
                .script(
                        "Saver",
                        language,
                        "",
                        "on: { async stop() { for (const end = Date.now() + 300; Date.now() < end;); await Host.storage.put('k', 1); console.log('stop saved'); } }",
                        "@On void stop() { long end = new Date().time + 300; while (new Date().time < end) {}; Host.await(Host.storage.put('k', 1)); println 'stop saved' }")
                .set("limits.heap_percent=50")
                .launch("-Xmx512m -XX:TieredStopAtLevel=1", "run");
        try (TestPlayer ann = host.connect("")) {
            assertThat(ann.request("Count")).isEqualTo("1 1");
            assertFails(Code.TIMEOUT, () -> ann.request("Gorge"));
            host.awaitOutput("limits.heap_percent");
            assertThat(ann.request("Count"))
                    .as("its garbage is gone, so variables are kept")
                    .isEqualTo("2 2");

            assertFails(Code.TIMEOUT, () -> ann.request("Hoard"));
            host.awaitOutput("the scripts are being reloaded");
            host.awaitOutput("stop saved");
            assertThat(ann.request("Count"))
                    .as("variables are lost, and properties kept")
                    .isEqualTo("1 3");

            assertThat(host.terminate()).as(host.output()).isZero();
            assertCode(Code.SHUTDOWN, ann.closed());
            assertThat(host.output()).contains("saved 3").doesNotContain("OutOfMemoryError", "interpreted");
        }
    }
}
