package dev.stemcall.integration.groovy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.ScriptCheck;
import dev.stemcall.integration.kit.Project;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The faults that only this backend can see. The tags stay the same, so their types are compiled once. */
class LoadErrorsTest {
    private static final String TAGS = """
            ///@ Enum Currency(Gold = 0, Gems = 1)
            ///@ Struct Cell(int32 x, int32 y)
            ///@ Area Room
            ///@ Property Room string Name
            ///@ Property Player int32 Gold
            ///@ RemoteCall Client Paid(int32 amount, Currency currency, string note, Cell at)
            ///@ RemoteCall Client Ring() On Room
            """;

    @AutoClose
    private final Project project = new Project();

    private List<String> problems(String... namesAndTexts) {
        project.write("Tags.groovy", TAGS);
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            project.write(namesAndTexts[i], namesAndTexts[i + 1]);
        }
        try {
            ScriptCheck.run(project.scripts(), project.settings());
            return List.of();
        } catch (LoadFailed failed) {
            return failed.problems().stream().map(Problem::toString).toList();
        }
    }

    @Test
    void everyFileIsReportedWhicheverPhaseItFailsIn() {
        assertThat(problems(
                        "A.groovy", "class A {\n void x( }",
                        "B.groovy", "class B {\n\n void y() { ) } }",
                        "C.groovy", "class C {\n Nowhere n }",
                        "Echo.groovy", "class Echo { A a }",
                        "deep/D.groovy", "@groovy.transform.CompileStatic class D {\n int n() { 'x'.nope() } }",
                        "E.groovy", "class E {\n static int n = 1.intdiv(0) }",
                        "F.groovy", "class F {\n @On void connect(String player) { } }"))
                .map(problem -> problem.substring(0, problem.indexOf(": ")))
                .containsExactly(
                        "A.groovy:2", "B.groovy:3", "C.groovy:2", "E.groovy:2", "F.groovy:2", "deep/D.groovy:2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            println 'hi'; class Shop { }                                    | code outside a class would never run
            void help() { }                                                 | help is outside any class
            class Shop { def x = { sleep 100 } }                            | write Host.await(Host.sleep(ms))
            class Shop { void connect(Player p) { } }                       | mark it @On,
            class Shop { @On void stop() { }; def login(String token, Map claims) { } } | mark it @On,
            class Shop { @On void stop() { }; void appear(object) { } }     | mark it @OnClient,
            class Host { }                                                  | named like a type of the API
            class Cell { }                                                  | named like a declared type
            class Shop { void x() { System.exit(1) } }                      | System.exit would stop the server
            class Shop { def x = { Runtime.runtime.halt(1) } }              | Runtime.halt would stop the server
            import static java.lang.System.exit; class Shop { def x = exit(1) } | System.exit would stop the server
            @Grab('a:b:1') import java.util.zip.CRC32; class Shop { }       | @Grab would download
            class Shop { @groovy.transform.ASTTest({ assert false }) int n } | @ASTTest would run code
            import groovy.transform.ASTTest as T; class Shop { }            | @ASTTest would run code
            class Shop { @AdminRemoteCall def Shop() { } }                  | treats it as a constructor
            class Shop { Shop(int n) { }; @On void start() { } }            | give it a constructor without parameters
            class Shop { @On void start() { }; void x() { start() } }       | start is a handler
            class Shop { @On void start() { }; def x = this.&start }        | start is a handler
            class Shop { @On void start() { } }; class B { void x() { def s = new Shop(); s.start() } } | start is a handler
            class Shop { @On void areaCreated(Room room) { } }              | takes Room for area, which is declared as Area
            class Shop { static { Host.await(new java.util.concurrent.CompletableFuture()) } } | not while scripts load
            """)
    void aFaultIsReportedOnceAtItsLine(String code, String message) {
        assertThat(problems("Shop.groovy", "\n" + code))
                .singleElement()
                .asString()
                .startsWith("Shop.groovy:2: ")
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            p.ClientCall.Paid(1, Currency.Gold, 'a')                        | Paid
            p.ClientCall.Paid('1', Currency.Gold, 'a', new Cell(1, 2))      | Paid
            p.ClientCall.Paid(1.5, Currency.Gold, 'a', new Cell(1, 2))      | Paid
            p.ClientCall.Paid(1, Currency.Gold, 'a', new Vector2(1, 2))     | Paid
            p.ClientCall.Payd()                                             | Payd
            p.ClientCall.Ring()                                             | Ring
            p.Gold = 'much'                                                 | String
            Host.area(Room, 'a').Name.size()                                | write Name_
            """)
    void aWrongSendDoesNotCompileStatically(String code, String message) {
        assertThat(problems(
                        "Shop.groovy",
                        "@groovy.transform.CompileStatic\nclass Shop { void x(Player p) { " + code + " } }"))
                .singleElement()
                .asString()
                .startsWith("Shop.groovy:2: ")
                .contains(message);
    }

    @Test
    void anEndlessInitialiserOrConstructorIsStopped() {
        project.set("timeouts.load_ms=300");
        for (String members :
                List.of("static { while (true) { } }", "Shop() { for (;;) { } }\n @On void start() { }")) {
            assertThat(problems("Shop.groovy", "class Shop {\n " + members + " }"))
                    .anyMatch(problem -> problem.matches("Shop.groovy:2: .*loading was stopped.*"));
        }
    }

    @Test
    void typesMustHoldWhatIsDeclared() {
        assertThat(problems("Shop.groovy", """
                class Shop {
                    @ServerRemoteCall void A(Player p, long n, int m, List<String> xs) { }
                    @ServerRemoteCall long B(Player p, Integer n, def m, Collection<? extends Number> xs) { 1 }
                    @ServerRemoteCall void C(Area p) { }
                    @ServerRemoteCall java.util.concurrent.CompletableFuture<Map> D(p) { null }
                }
                ///@ RemoteCall Server A(int32 n, int32? m, int32[] xs)
                ///@ RemoteRequest Server B(int32 n, int32? m, int32[] xs) -> int32
                ///@ RemoteRequest Server C() -> bool
                ///@ RemoteRequest Server D() -> Cell
                """))
                .map(problem -> problem.substring(0, problem.indexOf("; write @ServerRemoteCall")))
                .containsExactly(
                        "Shop.groovy:2: A takes long for n, which is declared as int32",
                        "Shop.groovy:2: A takes int for m, which is declared as int32?",
                        "Shop.groovy:2: A takes List<String> for xs, which is declared as int32[]",
                        "Shop.groovy:3: B returns long, but is declared to answer int32",
                        "Shop.groovy:4: C takes Area for player, which is declared as Player",
                        "Shop.groovy:4: C returns void, but is declared to answer bool");
    }

    @Test
    void sendsOverloadsPackagesAndInheritedHandlersAreNoFaults() {
        assertThat(problems(
                        "Shop.groovy", """
                        class Shop extends util.Base implements Greets {
                            @On void start() { start(1) }
                            void start(int n) { new Game().start() }
                            private void enterArea(Area area, Player p) { new Engine().start() }
                            void leaveArea(String name) { }
                            @AdminRemoteCall Object Shop() { }
                        }
                        class Game { void start() { } }
                        trait Greets { @On void connect(Player p) { p.ClientCall.connect(p) } }
                        """,
                        "Engine.groovy", "class Engine { void start() { } }",
                        "util/Base.groovy",
                                "package util\nabstract class Base { @On void stop() { Currency c = Currency.Gems } }"))
                .isEmpty();
    }
}
