package dev.stemcall.integration.manual;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The examples of saving.md and leaderboards.md. */
class SavingTest {
    @AutoClose
    private final Project project = new Project();

    @Test
    void theShopSurvivesACrashAndTheWinnerIsPaid() {
        project.writeExamples("saving.md").writeExamples("leaderboards.md").write("tests/shop.js", """
                import { assert, test } from "stemcall/test";
                test("shop", async (game) => {
                  await game.storage.put("gold/ann", 15);
                  let ann = await game.connect({ account: "ann" });
                  await ann.ServerCall.Buy("sword");
                  await assert.fails(ann.ServerCall.Buy("shield"), "Refused");
                  assert.equal(await ann.ServerCall.Win(), 1);
                  await game.restart({ crash: true });
                  await game.advance(7 * 86_400_000);
                  await game.restart();
                  ann = await game.connect({ account: "ann" });
                  assert.equal([ann.Gold, ann.Bag.map((item) => item.name), ann.Trophies], [5, ["sword"], 1]);
                });
                """);
        assertThat(stemcall("test", project.scripts()).out()).endsWith("1 passed, 0 failed\n");
    }

    @Test
    void coinsBecomeGold() {
        String token = "a guest with a few coins";
        project.write("Shop.js", "///@ Property Player int32 Coins = 5 Persist\n");
        try (TestHost host = project.start()) {
            host.connect(token);
        }
        assertThat(project.writeExamples("saving.md").start().connect(token).get("Gold"))
                .isEqualTo(35);
    }
}
