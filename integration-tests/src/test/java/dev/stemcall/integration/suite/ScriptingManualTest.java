package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Texts;
import dev.stemcall.wire.Code;
import org.junit.jupiter.api.Test;

/** The example in docs/reference/scripting.md. */
class ScriptingManualTest extends OnBothBackends {
    private static String block(String firstWords) {
        String page = Texts.read(Project.ROOT.resolve("docs/reference/scripting.md"));
        int start = page.indexOf("\n" + firstWords) + 1;
        return page.substring(start, page.indexOf("```", start));
    }

    @Test
    void aLampIsLitForEveryoneInTheRoomAndBurnsDown() {
        String file = language.file("Rooms");
        TestHost host = project()
                .write(file, block("///@") + block("// scripts/" + file))
                .set("game.rooms=[\"hall\", \"attic\"]")
                .start(ServerBuilder::manualClock);
        TestPlayer ann = host.connect();
        TestPlayer bob = host.connect();
        assertFails(Code.REFUSED, () -> host.connect().request("Enter", "cellar"));
        ann.request("Enter", "hall");
        bob.request("Enter", "hall");
        bob.events();

        assertThat(ann.client().objects(Family.ENTITY).getFirst().request("Light", 3))
                .isEqualTo(3);
        assertThat(bob.events()).containsExactly("Lamp.SecondsLeft = 3", "Lamp.Lit(" + ann.id() + ")");
        assertThat(ann.calls()).isEmpty();
        host.server().advanceClock(5000);
        assertThat(bob.events()).endsWith("Lamp.SecondsLeft = 0");
    }
}
