package dev.stemcall.integration.groovy;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.generate.Templates;
import dev.stemcall.integration.kit.Log;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.wire.Code;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where Groovy by itself would give a wrong number or lose a change, scripts get an error. */
class SilentFaultsTest {
    @AutoClose
    private static final Project PROJECT = dynamicAndStatic("Sums", "Casts", "Slips")
            .write("Flags.groovy", "///@ Property Area bool Open\n///@ Property Area bool? Maybe")
            .write("Closures.groovy", script("Closures"))
            .write("Shop.groovy", "class Shop {\n@AdminRemoteCall void buy() { int cost = 2 * 2147483648L } }")
            .write("Bytes.groovy", script("Bytes"));

    private static final TestHost HOST = PROJECT.start(builder -> builder.development(true));

    @BeforeEach
    void resetBytes() {
        HOST.admin("reset");
    }

    private static String script(String name) {
        return Templates.text(SilentFaultsTest.class, "/groovy/" + name + ".groovy");
    }

    private static Project dynamicAndStatic(String... names) {
        Project project = new Project();
        for (String name : names) {
            String text = script(name);
            project.write(name + ".groovy", text)
                    .write(
                            "Static" + name + ".groovy",
                            text.replace(name, "Static" + name)
                                    .replace("class ", "@groovy.transform.CompileStatic class "));
        }
        return project;
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sums", "StaticSums", "Casts", "StaticCasts"})
    void everyFormOfArithmeticThrowsPastItsLimitAndIsRightAtIt(String script) {
        assertThat(HOST.admin("wrong" + script)).isEqualTo("[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sums", "StaticSums"})
    void markedCodeAndHashCodesWrapAround(String script) {
        assertThat(HOST.admin("wrapped" + script)).isEqualTo("[-2,-2,-2,-2,-1]");
    }

    @Test
    void dynamicCodeLosesNoDigitsToATypedVariable() {
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> HOST.admin("buy")))
                .contains("Shop.groovy:2", "too large", "@WrapAround");
    }

    @ParameterizedTest
    @ValueSource(strings = {"record", "list", "map", "library", "static", "readBack", "afterAwait", "update"})
    void aChangeToBytesInsideAPropertyFailsTheHandler(String how) {
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> HOST.admin("change", how)))
                .contains("Bytes.groovy:", "frozen; change a clone()");
        assertThat(HOST.admin("held")).isEqualTo("\"[1] [[1]] [a:[1]] [1]\"");
    }

    @Test
    void soDoesAChangeByALaterHandler() {
        HOST.admin("change", "stash");
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> HOST.admin("change", "later")))
                .contains("Bytes.groovy:", "frozen; change a clone()");
    }

    @Test
    void inACallbackItIsLogged() {
        try (Log log = new Log()) {
            HOST.admin("change", "callback");
            assertThat(log.await("change a clone()")).contains("Bytes.groovy:");
        }
    }

    @Test
    void aChangedCloneAndAChangeToAPropertysOwnBytesAreKept() {
        HOST.admin("change", "kept");
        assertThat(HOST.admin("held")).isEqualTo("\"[2] [[1]] [a:[1]] [255]\"");
    }

    @Test
    void staticCodeUsesTheLibrarysClosureMethods() {
        assertThat(HOST.admin("closures")).isEqualTo("true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Slips", "StaticSlips"})
    void aFutureIsNeitherTextNorEqualToAValue(String script) {
        for (String how : List.of("returned", "quoted", "joined", "listed", "unequal", "equal", "text")) {
            assertThat(assertFails(Code.SCRIPT_ERROR, () -> HOST.admin("unawaited" + script, how)))
                    .as(how)
                    .contains(script + ".groovy:", "await it first");
        }
        assertThat(HOST.admin("unawaited" + script, "allowed")).isEqualTo("[true,false,1]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Slips", "StaticSlips"})
    void aFailedAssertShowsAFutureAmongItsOperands(String script) {
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> HOST.admin("unawaited" + script, "asserted")))
                .contains("assert Host.await(future) == 70", "a future")
                .doesNotContain("await it first", "threw");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Slips", "StaticSlips"})
    void aBoolPropertyTakesNoText(String script) {
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> HOST.admin("flag" + script)))
                .contains(script + ".groovy:28", "Open", "bool");
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> HOST.admin("maybe" + script)))
                .contains("Maybe", "bool");
    }

    /** Groovy puts the operands' text in these errors, some only when the message is read. */
    @ParameterizedTest
    @ValueSource(strings = {"added", "passed", "ordered", "built", "cast"})
    void groovysOwnErrorsAboutAFutureAreStillReported(String how) {
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> HOST.admin("misusedSlips", how)))
                .contains("Slips.groovy:")
                .containsIgnoringCase("future");
    }

    @Test
    void aPlainMethodOrAClassMayHaveTheNameOfALaterBuiltIn() {
        try (Project project = new Project();
                Log log = new Log()) {
            project.write("Leaderboard.groovy", """
                    ///@ RefType Account(string name)
                    ///@ Struct Restart(int32 delay)
                    class Leaderboard {
                        String migrate(old, saved) { 'm' }
                        String rejoin(Player player) { 'r' }
                        String matched(a, b, c) { 'a' }
                        String unmatched(Player player, String reason) { 'u' }
                        String areaClosed(Area area) { 'c' }
                        String periodEnded() { 'p' }
                        String connect(Player player, boolean quietly) { 'q' }
                        @AdminRemoteCall String plain() {
                            migrate(1, 2) + periodEnded() + new Account('x').name + new Restart(1).delay + LeaderboardEntry.NAME
                        }
                    }
                    class LeaderboardEntry { static final String NAME = 'own' }
                    """);
            assertThat(project.start().admin("plain")).isEqualTo("\"mpx1own\"");
            assertThat(log.text()).contains("migrate looks like a hook", "areaClosed looks like a hook");
        }
    }
}
