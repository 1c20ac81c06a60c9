package dev.stemcall.integration.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.OnBothBackends;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every row of the table of sends in docs/reference/scripting.md. Ann sends. */
class SendsTest extends OnBothBackends {
    @ParameterizedTest
    @CsvSource(textBlock = """
            player,       Hear(),           ann
            host,         Hear(),           ann bob cat dan
            area,         Hear(),           ann bob
            guild,        Hear(),           ann dan
            entity,       Critter.Squeak(), ann bob
            owner,        Critter.Squeak(), ann
            nearby,       Hear(),           ann bob
            union,        Hear(),           ann bob dan
            hostExcept,   Hear(),           bob cat dan
            areaExcept,   Hear(),           bob
            entityExcept, Critter.Squeak(), bob
            nearbyExcept, Hear(),           bob
            unionExcept,  Hear(),           dan
            """)
    void aClientCallReachesItsAudienceOnceEach(String route, String call, String receivers) {
        Crowd crowd = Crowd.gather(host());
        crowd.ann().request("Send", route, crowd.annsCritter());
        assertThat(crowd.receiversOf(call)).isEqualTo(receivers);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            everyNode,     Tell,             '',             ''
            thisNode,      Tell,             '',             ''
            oneNode,       Tell,             '',             ''
            hostAll,       Everywhere,       Everywhere(),   ann bob cat dan
            areaAll,       Weather in north, Area.Weather(), ann bob
            entityAll,     Roar of Critter,  Critter.Roar(), ann bob
            scriptedRelay, hooray from 0,    Cheer(hooray),  ann bob cat dan
            """)
    void aNodeCallReachesNoClientAndAnAllCallReachesBoth(
            String route, String onTheNode, String call, String receivers) {
        Crowd crowd = Crowd.gather(host());
        crowd.ann().request("Send", route, crowd.annsCritter());
        assertThat(crowd.receiversOf(call)).isEqualTo(receivers);
        assertThat(log.storyWith(onTheNode)).hasSize(1);
    }

    @Test
    void aNodeRequestIsAnsweredAtItsObjectsHome() {
        Crowd crowd = Crowd.gather(host());
        assertThat(crowd.ann().request("AskHomes", crowd.annsCritter()))
                .isEqualTo("north Critter " + crowd.ann().id() + " 42");
    }

    @Test
    void aBossIsAnnouncedToAListOfAreas() {
        Crowd crowd = Crowd.gather(host());
        crowd.dan().request("SpawnBoss", List.of("north", "south", "north"));
        assertThat(crowd.receiversOf("Boss()")).isEqualTo("ann bob cat");
    }

    @Test
    void aScriptForwardsAWhisperToOnePlayer() {
        Crowd crowd = Crowd.gather(host());
        crowd.ann().request("WhisperMessage", crowd.cat().id(), "Hello!");
        assertThat(crowd.receiversOf("PrivateMessage(" + crowd.ann().id() + ", Hello!)"))
                .isEqualTo("cat");
    }
}
