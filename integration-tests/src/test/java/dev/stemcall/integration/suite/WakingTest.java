package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.Code;
import org.junit.jupiter.api.Test;

/** One handler settles what another awaits. */
class WakingTest extends OnBothBackends {
    @Override
    protected TestHost start(Project project) {
        return project.script(
                        "Waking",
                        language,
                        "RemoteRequest Server Stall() -> void\nRemoteRequest Server Release() -> void",
                        """
                        server: {
                          async Stall(p) {
                            try { await new Promise((resolve) => (globalThis.release = resolve)) } finally { console.log("> went on") }
                          },
                          Release(p) { release(); setTimeout(() => console.log("> released"), 1) },
                        }""",
                        """
                        def gate = new java.util.concurrent.CompletableFuture()
                        @ServerRemoteCall void Stall(p) { try { Host.await(gate) } finally { println '> went on' } }
                        @ServerRemoteCall void Release(p) { gate.complete(null); Host.after(1) { println '> released' } }""")
                .set("timeouts.async_ms=100")
                .start();
    }

    @Test
    void aHandlerThatWasGivenUpRunsItsFinallyAndIsNotWoken() {
        TestPlayer ann = host().connect();
        assertFails(Code.TIMEOUT, () -> ann.request("Stall"));
        ann.request("Release");
        assertThat(log.storyWith("released")).containsExactly("went on", "released");
        assertThat(log.text()).doesNotContain("unhandled");
    }
}
