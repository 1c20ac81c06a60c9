package dev.stemcall.integration.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the test on the guide's own page can't show, as it needs two versions of the scripts. */
class SavingTest {
    @AutoClose
    private final Project project = new Project();

    @Test
    void coinsBecomeGoldAndANumberBecomesATitle() {
        String token = "a guest with a few coins";
        project.write(
                "Shop.js",
                "///@ Property Player int32 Coins = 5 Persist\n///@ Property Player int32 Title = 3 Persist\n");
        try (TestHost host = project.start()) {
            host.connect(token);
        }
        TestPlayer ann = project.writeExamples("guide/saving.md").start().connect(token);
        assertThat(ann.get("Gold")).isEqualTo(35);
        assertThat(ann.get("Title")).isEqualTo("Level 3");
    }
}
