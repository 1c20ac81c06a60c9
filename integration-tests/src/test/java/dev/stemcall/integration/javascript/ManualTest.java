package dev.stemcall.integration.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What docs/reference/javascript.md shows, through the real launcher. */
class ManualTest {
    @AutoClose
    private final Project project = new Project();

    @Test
    void theExampleRunsCompiledAndPassesItsTestWhileAWrongTestFailsOnItsLine() {
        project.install("zod").writeExamples("reference/javascript.md");
        project.write("tests/wrong.js", """
                import { assert, test } from "stemcall/test";
                test("a homepage is refused", async (game) => {
                  const ann = await game.connect();
                  await assert.fails(ann.ServerCall.SetHomepage("https://a.example"), "Refused");
                });
                """);
        Launched test = project.launch("", "test");
        assertThat(test.status()).as(test.output()).isEqualTo(1);
        assertThat(test.output())
                .contains(
                        "JavaScript is compiled",
                        "1 passed",
                        "wrong.js:4",
                        "expected Refused, but it gave",
                        "a.example");
    }
}
