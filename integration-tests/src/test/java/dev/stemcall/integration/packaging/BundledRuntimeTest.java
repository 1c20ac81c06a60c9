package dev.stemcall.integration.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Archive;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The package with its own Java runtime, away from the checkout, with no Java in its environment. */
@EnabledIfEnvironmentVariable(
        named = "STEMCALL_TEST_ALL",
        matches = "1",
        disabledReason = "SKIPPED: needs ./test --all")
class BundledRuntimeTest {
    private static final String WITHOUT_JAVA = """
            unset JAVA_HOME
            PATH="$PWD/my games/stemcall/bin:$PWD/tools"
            cd 'my games'
            """;

    @Test
    void projectsInEveryLanguageAreMadeTestedAndServed() throws IOException {
        try (Project project = new Project()) {
            project.run(
                    """
                    mkdir 'my games' tools
                    ln -s $(type -P bash cp dirname grep locale readlink) tools
                    tar -xzf %s -C 'my games'
                    %s 'my games/stemcall'
                    """.formatted(Archive.quoted(), Archive.quote(Project.ROOT.resolve("cli/package/add-runtime"))));

            for (String language : new String[] {"js", "ts", "groovy"}) {
                String commands = "stemcall init %1$s --lang %1$s; cd %1$s; stemcall test".formatted(language);
                assertThat(project.run(WITHOUT_JAVA + commands)).contains("2 passed, 0 failed");
            }

            project.write("Twice.ts", """
                    ///@ RemoteRequest Server Twice(int32 n) -> int32
                    import { namespace } from "stemcall";
                    export default namespace("Twice", { server: { Twice: (_: unknown, n: number) => n * 2 } });
                    """).write("Count.js", """
                    ///@ RemoteRequest Server Count(int32 n) -> int32
                    import { namespace } from "stemcall";
                    export default namespace("Count", {
                      server: {
                        Count(_, n) {
                          let total = 0;
                          while (total < n) total = increment(total);
                          return total;
                        },
                      },
                    });
                    function increment(n) {
                      return n + 1;
                    }
                    """);
            Launched host = project.shell(WITHOUT_JAVA + """
                    cd groovy
                    cp ../../scripts/* scripts
                    STEMCALL_JAVA_OPTIONS+=' -Dpolyglot.engine.TraceCompilation=true'
                    exec stemcall run
                    """);
            String call = "stemcall call --port " + host.port();
            assertThat(project.run(WITHOUT_JAVA + "%1$s Count 9000; %1$s Twice 7; %1$s Greet Ann".formatted(call)))
                    .isEqualTo("9000\n14\n\"Hello, Ann!\"\n");
            host.awaitOutput(" increment ");
            assertThat(host.output()).contains("JavaScript is compiled").containsPattern("opt done .* increment ");
            assertThat(host.process().info().command())
                    .contains(project.folder().toRealPath() + "/my games/stemcall/runtime/bin/java");
            assertThat(host.terminate()).isZero();
        }
    }
}
