package dev.stemcall.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Commands;
import dev.stemcall.integration.kit.Commands.Result;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Manual;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Texts;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The examples of docs/reference/cluster.md. */
class ManualTest {

    @AutoClose
    private final Project project = new Project();

    private static List<String> examples(String language) {
        return Manual.examples("reference/cluster.md", language);
    }

    private static Result test(Path scripts, int nodes) {
        return Commands.stemcall("test", scripts, "--nodes", nodes);
    }

    @Test
    void twoNodesShowTheScriptThatWorksOnlyOnOne() {
        project.write("Lobby.js", examples("js").get(0)).write("tests/lobby.js", """
                import { assert, test } from "stemcall/test";
                test("visits are counted", async (game) => {
                  const ann = await game.connect();
                  const bob = await game.connect();
                  assert.equal([await ann.ServerCall.Visit(), await bob.ServerCall.Visit()], [1, 2]);
                });
                """);
        assertThat(test(project.scripts(), 1)).extracting(Result::status).isEqualTo(0);
        Result onTwo = test(project.scripts(), 2);
        assertThat(onTwo.status()).isEqualTo(1);
        assertThat(onTwo.out())
                .contains("Lobby.js:", examples("text").getFirst().strip());

        project.write("Lobby.js", examples("js").get(1));
        assertThat(test(project.scripts(), 2)).extracting(Result::status).isEqualTo(0);
    }

    @Test
    void theCommandRunsFourNodes() {
        String[] words =
                examples("sh").getFirst().strip().replaceFirst("^stemcall ", "").split(" ", -1);
        Launched host = Remote.script(project, Language.GROOVY).launch(OnRealServers.JAVA_OPTIONS, words);
        try (TestPlayer player = host.connect("")) {
            assertThat(new Remote(player).run("nodes")).isEqualTo("1,2,3,4");
        }
    }

    @Test
    void theSettingsAreValid() {
        Texts.write(project.folder().resolve("stemcall.toml"), examples("toml").getFirst());
        assertThat(project.settings().cluster().bus()).startsWith("nats://");
        assertThat(project.settings().storage().url()).startsWith("postgresql://");
    }
}
