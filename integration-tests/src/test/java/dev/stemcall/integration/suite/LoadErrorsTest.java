package dev.stemcall.integration.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.ScriptCheck;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One folder with every fault in it, because a load must report them all in one run. */
class LoadErrorsTest extends OnBothBackends {
    private static final String PING = "RemoteCall Server %s(int32 n)";

    private static List<Problem> problemsOf(Project project) {
        return assertThrows(LoadFailed.class, () -> ScriptCheck.run(project.scripts(), project.settings()))
                .problems();
    }

    private void assertReported(List<Problem> problems, String stem, int line, String... words) {
        assertThat(problems)
                .map(Problem::toString)
                .anySatisfy(problem -> assertThat(problem)
                        .startsWith(language.file(stem) + ":" + line + ": ")
                        .contains(words));
    }

    @Test
    void everyFaultOfTheFolderIsListedWithItsPlaceAndItsMend() {
        Project project = project()
                .script("BadTag", language, "RemoteCall Server Broken(int33 n)", "", "")
                .script("Missing", language, PING.formatted("Absent"), "", "")
                .script(
                        "Undeclared",
                        language,
                        "",
                        "server: { Stray(player) {} }",
                        "@ServerRemoteCall void Stray(Player player) {}")
                .script(
                        "WrongSide",
                        language,
                        PING.formatted("Crossed"),
                        "client: { Crossed(n) {} }",
                        "@ClientRemoteCall void Crossed(int n) {}")
                .script(
                        "WrongCount",
                        language,
                        PING.formatted("Short"),
                        "server: { Short(player) {} }",
                        "@ServerRemoteCall void Short(Player player) {}")
                .script("NoHook", language, "", "on: { conect() {} }", "@On void conect() {}")
                .script("NoTimer", language, "Timer Tick 1s", "", "")
                .script("Misnamed", language, "", "on: { start() {} }", "@On void start() {}")
                .edit(language.file("Misnamed"), "Misnamed", "Other")
                .script("Twin", language, "", "on: { start() {} }", "@On void start() {}")
                .script("Twin", language.other(), "", "on: { start() {} }", "@On void start() {}")
                .script(
                        "Partial",
                        language,
                        "RemoteCall Client Had()\nRemoteCall Client Lacked()",
                        "client: { Had() {} }",
                        "@ClientRemoteCall void Had() {}");

        List<Problem> problems = problemsOf(project);
        assertReported(problems, "BadTag", 4, "int33");
        assertReported(
                problems,
                "Missing",
                4,
                "Absent",
                language.pick("Absent(player, n)", "@ServerRemoteCall void Absent(Player player, int n)"));
        assertReported(problems, "Undeclared", 2, "Stray", "///@ RemoteCall Server");
        assertReported(problems, "WrongSide", 2, "Crossed", "client", "server");
        assertReported(problems, "WrongCount", 2, language.pick("Short(player, n)", "Short(Player player, int n)"));
        assertReported(problems, "NoHook", 2, "conect", "connect");
        assertReported(problems, "NoTimer", 4, "Tick");
        assertReported(problems, "Misnamed", 1, "Other", "Misnamed");
        assertReported(problems, "Partial", 5, "Lacked");
        assertThat(problems)
                .map(Problem::toString)
                .anySatisfy(problem -> assertThat(problem).contains("Twin.js:1", "Twin.groovy:1"));
    }

    @Test
    void aSyntaxErrorHidesNeitherABadTagNorTheOtherLanguagesFaults() {
        List<Problem> problems = problemsOf(project()
                .script("Garbled", language, "Timer Tick soon", "on: { start() { ( } }", "@On void start() { 1 +* 2 }")
                .script("Missing", language.other(), PING.formatted("Absent"), "", ""));
        assertReported(problems, "Garbled", 2, language.pick("SyntaxError", "Unexpected"));
        assertReported(problems, "Garbled", 4, "soon");
        assertThat(problems).map(Problem::toString).anyMatch(problem -> problem.contains("Absent"));
    }

    @Test
    void topLevelCodeMayNotTouchStorageOrTheWorld() {
        List<Problem> problems = problemsOf(project()
                .script(
                        "Eager",
                        language,
                        "",
                        "on: (Host.storage.put('key', 1), {})",
                        "@On void start() {}; def early = Host.storage.put('key', 1)")
                .script(
                        "Builder",
                        language,
                        "Entity Wall",
                        "on: (Host.area('a').spawn('Wall'), {})",
                        "@On void start() {}; def early = Host.area('a').spawn('Wall')"));
        assertReported(problems, "Eager", 2, "start");
        assertReported(problems, "Builder", 2, "start");
    }

    @Test
    void filesAreFoundInSubfoldersAsEditorsSaveThemAndMayUseEachOther() {
        Project project = project()
                .write(
                        language.file("lib/Rules"),
                        language.pick(
                                "export const twice = (n) => 2 * n;", "class Rules { static twice(n) { 2 * n } }"))
                .write(
                        language.file("deep/Game"),
                        "\ufeff///@ RemoteRequest Server Twice(int32 n) -> int32\r\n"
                                + language.pick(
                                        "import { namespace } from 'stemcall';\r\nimport { twice } from '../lib/Rules.js';\r\n"
                                                + "export default namespace('Game', { server: { Twice: (player, n) => twice(n) } });",
                                        "class Game {\r\n@ServerRemoteCall def Twice(player, n) { Rules.twice(n) } }"))
                .write(language.file("OnlyTags"), "///@ RemoteCall Client NeedsNoHandler()");
        for (String ignored : List.of("public/Page", "tests/Test", "node_modules/Module", ".hidden/File", ".Swap")) {
            project.write(language.file(ignored), "///@ not a tag (");
        }
        assertThat(project.start().connect().request("Twice", 21)).isEqualTo(42);
    }

    @Test
    void aNearMissIsOneFaultThatNamesItsCause() {
        List<Problem> problems = problemsOf(project()
                .script(
                        "Cased",
                        language,
                        "RemoteCall Server Deal()",
                        "server: { deal(player) {} }",
                        "@ServerRemoteCall void deal(Player player) {}")
                .script(
                        "Few",
                        language,
                        PING.formatted("Fold"),
                        "server: { Fold(player) {} }",
                        "@ServerRemoteCall void Fold(Player player) {}")
                .script("Spaced", language, "Timer Tick 1s", "timers: { Tick() {} }", "@OnTimer void Tick() {}")
                .edit(language.file("Spaced"), "///@", "/// @")
                .script(
                        "Two",
                        language,
                        "RemoteCall Server Go()",
                        "server: { Go(player) {} }",
                        "@ServerRemoteCall void Go(Player player) {}")
                .edit(language.file("Two"), "///@", "//@"));

        assertReported(problems, "Cased", 2, "deal differs in case", "name it Deal");
        assertReported(problems, "Few", 2, "has 1 parameter,");
        assertReported(problems, "Spaced", 4, "`/// @`", "///@");
        assertReported(problems, "Two", 4, "`//@`", "///@");
        assertThat(problems).hasSize(4);
    }
}
