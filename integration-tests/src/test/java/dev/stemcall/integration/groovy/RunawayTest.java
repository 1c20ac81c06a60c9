package dev.stemcall.integration.groovy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Failures;
import dev.stemcall.integration.kit.Log;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.wire.Code;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RunawayTest {
    private static final List<String> ENDLESS = List.of(
            "while (true) { }",
            "while (true) { try { for (;;) { } } catch (Throwable t) { after++ } }",
            "try { do { } while (true) } catch (Throwable t) { }; after++",
            "for (;;) { try { continue } finally { } }",
            "1L.upto(Long.MAX_VALUE) { }",
            "Stream.generate { 1 }.forEach { int n -> n + 1 }",
            "new Object() { { while (true) { } } }",
            "fork(200)",
            "try { Thread.sleep(60_000) } catch (InterruptedException e) { }; after++",
            "new java.util.concurrent.CountDownLatch(1).await()");

    @AutoClose
    private final Project project = new Project();

    @AutoClose
    private final Log log = new Log();

    @Test
    void everyKindOfEndlessCodeIsStoppedAtItsLineAndGoesNoFurther() {
        StringBuilder source = new StringBuilder("""
                import java.util.stream.Stream
                class Probe {
                    int after
                    @AdminRemoteCall int count() { after }
                    Probe() { [1].each { after = it - 1 }; Stream.of(1).forEach { } } // Groovy is slow the first time.
                    @AdminRemoteCall void callback() { Host.sleep(1).thenRun { while (true) { } } }
                """);
        for (int i = 0; i < 2 * ENDLESS.size(); i++) {
            String annotation = i % 2 == 0 ? "" : "@groovy.transform.CompileStatic ";
            String code = ENDLESS.get(i / 2).replace("fork", "fork" + i);
            source.append(
                    "%1$s@AdminRemoteCall void run%2$d() { %3$s }; %1$svoid fork%2$d(int n) { if (n > 0) { fork%2$d(n - 1); fork%2$d(n - 1) } }\n"
                            .formatted(annotation, i, code));
        }
        TestHost host = project.write("Probe.groovy", source + "}")
                .set("timeouts.script_ms=250")
                .start(builder -> builder.development(true));
        for (int i = 0; i < 2 * ENDLESS.size(); i++) {
            String handler = "run" + i;
            String place = "Probe.groovy:" + (7 + i);
            assertThat(Failures.assertFails(Code.TIMEOUT, () -> host.admin(handler)))
                    .startsWith(place + ": ");
            assertThat(log.await(handler + " was stopped")).contains("\n  at ");
        }
        host.admin("callback");
        assertThat(log.await("callback was stopped")).contains("at closure (Probe.groovy:6)");
        assertThat(host.admin("count")).isEqualTo("0");
    }

    @Test
    void recursionIsAnOrdinaryError() {
        TestHost host = project.write(
                        "Probe.groovy",
                        "class Probe { @AdminRemoteCall int run() { down(1) }\n int down(int n) { down(n + 1) + 1 } }")
                .start(builder -> builder.development(true));
        assertThat(Failures.assertFails(Code.SCRIPT_ERROR, () -> host.admin("run")))
                .startsWith("Probe.groovy:2: StackOverflowError");
    }
}
