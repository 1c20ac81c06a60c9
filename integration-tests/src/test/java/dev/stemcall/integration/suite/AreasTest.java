package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.RecordValue;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How areas open and close, what their objects start with, and that large ones stay within the default time limit. */
class AreasTest extends OnBothBackends {
    @Override
    protected TestHost start(Project project) {
        return project.pair("Areas", language).set("timeouts.script_ms=2000").start(ServerBuilder::manualClock);
    }

    @Test
    void initialValuesAndDefaultsApplyAndARefusalKeepsTheGold() {
        TestPlayer ann = host().connect();
        assertThat(ann.get("Gold")).isEqualTo(30);
        ann.request("Buy", "Sword");
        ann.events();

        assertFails(Code.REFUSED, () -> ann.request("Buy", "Shield"));

        assertThat(ann.events()).isEmpty();
        assertThat(ann.get("Gold")).isEqualTo(10);
        assertThat((List<?>) ann.get("Bag"))
                .map(item -> ((RecordValue) item).toPlainObject().values().toString())
                .containsExactly("[Stick, 1, Rare]", "[Sword, 1, Rare]");
        assertThat((List<?>) host().connect().get("Bag"))
                .as("the next player's own copy")
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anAreaWhoseLoadFailsStaysShutSoNothingIsSavedOverIt(int nodes) {
        TestHost host = nodes == 1 ? host() : start(project().set("cluster.nodes=2"));
        TestPlayer ann = host.connect();
        List<String> houses = List.of("a", "b", "c", "d", "e", "f");
        host.admin("Put", "broken", "yes");
        for (String house : houses) {
            host.admin("Put", house, "sofa");
            assertFails(Code.SCRIPT_ERROR, () -> ann.request("Enter", "House", house));
            assertFails(Code.SCRIPT_ERROR, () -> ann.request("AddLamp", house));
            assertThat(host.admin("Get", house)).isEqualTo("[\"sofa\"]");
        }
        assertThat(ann.events()).isEmpty();
        assertThat(Set.copyOf(log.story())).as("the homes").hasSize(nodes);

        host.admin("Put", "broken", "");
        for (String house : houses) {
            ann.request("AddLamp", house);
            ann.request("Enter", "House", house);
            assertThat(host.admin("Get", house)).isEqualTo("[\"sofa\",\"lamp\"]");
        }
        assertThat(ann.settle().client().objects(Family.ENTITY))
                .as("no rock of a failed try")
                .hasSameSizeAs(houses);
    }

    @Test
    void emptyRoomsCloseWithTheirTimersAndOpenAfresh() {
        TestPlayer ann = host().connect();
        for (int i = 0; i < 50; i++) {
            ann.request("Enter", "Room", "r" + i);
        }
        ann.close();
        host().awaitPlayers(0);
        host().server().advanceClock(29_999);
        assertThat(host().admin("Rooms")).isEqualTo("50");

        log.clear();
        host().server().advanceClock(60_000);
        assertThat(host().admin("Rooms")).isEqualTo("0");
        assertThat(log.story()).hasSize(50).allMatch(line -> line.matches("closed r\\d+ after 11"));

        host().connect().request("Enter", "Room", "r0");
        log.clear();
        host().admin("Destroy", "Room", "r0");
        host().server().awaitRest();
        assertThat(log.story()).containsExactly("closed r0 after 11", "read-only");
    }

    @Test
    void aVisitStartsTheCountdownAgain() {
        TestPlayer ann = host().connect();
        for (int visit = 0; visit < 2; visit++) {
            ann.request("Enter", "Room", "hall");
            ann.request("Leave", "Room", "hall");
            host().server().advanceClock(29_999);
        }
        assertThat(log.story()).containsOnly("tick hall");
        host().server().advanceClock(1);
        assertThat(log.story()).contains("closed hall after 12");
    }

    @Test
    void indexingAndDestroyingDoNotScanTheArea() {
        host().admin("Fill", "quarry", "5000");
        assertThat(host().admin("Weigh", "quarry")).isEqualTo("35000");
        // Destroying is the host's work, so one language is enough for the large size.
        int rocks = language.pick(5000, 100_000);
        for (int i = 5000; i < rocks; i += 5000) {
            host().admin("Fill", "quarry", "5000");
        }
        assertThat(host().admin("DestroyNewest", "quarry", "1000")).isEqualTo(Integer.toString(rocks - 1000));
        host().admin("Destroy", "Area", "quarry");
        assertThat(host().admin("Weigh", "quarry")).isEqualTo("0");
    }
}
