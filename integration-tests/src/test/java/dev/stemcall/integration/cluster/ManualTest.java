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

/** The examples of docs/guide/scaling.md. */
class ManualTest {

    @AutoClose
    private final Project project = new Project();

    private static List<String> examples(String language) {
        return Manual.examples("guide/scaling.md", language);
    }

    private static Result test(Path scripts, int nodes) {
        return Commands.stemcall("test", scripts, "--nodes", nodes);
    }

    @Test
    void twoNodesShowTheScriptThatWorksOnlyOnOne() {
        project.writeExamples("guide/scaling.md")
                .edit(
                        "Lobby.js",
                        "Host.area(\"Lobby\", \"main\").NodeCall.CountVisit()",
                        "++Host.area(\"Lobby\", \"main\").Visits");
        assertThat(test(project.scripts(), 1)).extracting(Result::status).isEqualTo(0);
        Result onTwo = Commands.stemcall("test", project.scripts(), "--set=cluster.test_nodes=2");
        assertThat(onTwo.status()).isEqualTo(1);
        assertThat(onTwo.out())
                .contains("Lobby.js:", examples("text").getFirst().strip());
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
