package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.Code;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The differences between the languages in what loads, and what only Groovy can get wrong. */
class LoadingDifferencesTest {
    @AutoClose
    private final Project project = new Project();

    private void add(Language language, String stem, String tags, String code) {
        project.script(stem, language, tags, code, code);
    }

    private List<String> problems() {
        return assertThrows(LoadFailed.class, project::start).problems().stream()
                .map(Problem::toString)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Game   | @ServerRemoteCall void Set(Player p, String n) {}                                                | int32?
            Game   | @ServerRemoteCall void Set(Player p, int n) {}                                                   | Integer n
            Game   | @ServerRemoteCall void Set(p, n) {}; void other() { Set(null, 1) }                               | is a handler
            Game   | @ServerRemoteCall @groovy.transform.CompileStatic void Set(Player p, n) { p.ClientCall.Got('') } | Got
            Game   | @ServerRemoteCall void Set(p, n) { System.exit(1) }                                              | exit
            Game   | @ServerRemoteCall @Grab('a:b:1') void Set(p, n) {}                                               | @Grab
            Game   | @ServerRemoteCall void Set(p, n) {} }; println 1; class Other {                                  | outside a class
            Player | @ServerRemoteCall void Set(p, n) {}                                                              | type of the API
            Cell   | @ServerRemoteCall void Set(p, n) {}                                                              | declared type
            """)
    void groovyRefusesAtLoad(String stem, String members, String why) {
        add(
                Language.GROOVY,
                stem,
                "Struct Cell(int16 x)\nRemoteCall Server Set(int32? n)\nRemoteCall Client Got(int32 n)",
                members);
        assertThat(problems())
                .anySatisfy(problem -> assertThat(problem)
                        .matches("(?s)" + stem + "\\.groovy:[12]: .*")
                        .contains(why));
    }

    @Test
    void aJavaScriptFileMayBeNamedLikeATypeAndItsHandlersAreOutOfReach() {
        add(
                Language.JAVASCRIPT,
                "Player",
                "RemoteRequest Server Peek() -> string",
                "server: { Peek: (p) => JSON.stringify(Object.keys(own)) }");
        project.edit("Player.js", "export default", "import own from './Player.js'; export default");
        assertThat(project.start().connect().request("Peek")).isEqualTo("[\"name\"]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"node:fs", "./Rules.groovy", "../outside.js"})
    void javaScriptImportsOnlyModulesInTheFolder(String specifier) {
        project.write("Rules.groovy", "class Rules {}")
                .write("../outside.js", "")
                .write("Game.js", "import '" + specifier + "';");
        assertThat(problems()).anyMatch(problem -> problem.contains("Game.js:1") || problem.contains("Rules.groovy:1"));
    }

    @Test
    void groovyMayNeitherBlockOnAFutureNorAwaitUnderALock() {
        add(Language.GROOVY, "Game", "RemoteRequest Server Block() -> void\nRemoteRequest Server Lock() -> void", """
                @ServerRemoteCall void Block(p) { Host.sleep(1).get() }
                @ServerRemoteCall void Lock(p) { synchronized (this) { Host.await(Host.sleep(1)) } }""");
        TestPlayer ann = project.start(builder -> builder.development(true)).connect();
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> ann.request("Block"))).contains("Game.groovy:2", "Host.await");
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> ann.request("Lock"))).contains("Game.groovy:3", "synchronized");
    }
}
