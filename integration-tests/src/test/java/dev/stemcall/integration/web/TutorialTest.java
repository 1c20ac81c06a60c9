package dev.stemcall.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Archive;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.Walkthrough;
import org.junit.jupiter.api.Test;

/** A new user's first minutes. Only the port differs from the page: the environment asks for a free one. */
class TutorialTest {
    @Test
    void followedWordForWordItEndsInTwoTabsThatSeeEachOther() throws Exception {
        try (Project project = new Project()) {
            Node node = new Node(project.folder()).withBrowser();
            Walkthrough tutorial = Walkthrough.of("guide/first-game.md");
            Launched terminal = project.shell("ln -s " + Archive.quoted() + " .\n" + tutorial.commands());

            tutorial.outputs().forEach(terminal::awaitOutput);
            node.with("STEMCALL_ADDRESS", "127.0.0.1:" + terminal.port())
                    .with("STEMCALL_SCRIPTS", project.folder().resolve("dots/scripts"))
                    .test("tutorial.test.js");
            node.typeCheckProject(project.folder().resolve("dots/jsconfig.json"));
            assertThat(terminal.output()).doesNotContain("ERROR");
        }
    }
}
