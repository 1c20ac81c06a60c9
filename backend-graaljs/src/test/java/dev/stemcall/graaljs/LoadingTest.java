package dev.stemcall.graaljs;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadingTest {
    private static final String IMPORT = "import { namespace } from \"stemcall\";\n";

    private static List<String> problems(String... pathsAndTexts) {
        try (Scripts scripts = Scripts.of(pathsAndTexts)) {
            return scripts.problems();
        }
    }

    @Test
    void modulesImportEachOtherAndRunOnce() {
        try (Scripts scripts = Scripts.of(
                "Main.js",
                IMPORT
                        + "import { runs } from './my lib/count.mjs'; namespace('Main', { admin: { Run: () => runs } });",
                "my lib/count.mjs",
                "import '../Main.js'; export const runs = globalThis.runs = (globalThis.runs ?? 0) + 1;")) {
            assertThat(scripts.run("Run").join()).isEqualTo(1);
        }
    }

    @Test
    void everyFileIsReportedWithItsLine() {
        assertThat(problems(
                        "A.js", "\nlet x = ;",
                        "B.js", "\n\nimport './lib/absent.js';",
                        "C.js", "\nimport { nope } from 'stemcall';",
                        "D.js", "\n\n\nnull.x;",
                        "E.js", "import './A.js';",
                        "F.js", "\nimport fs from 'node:fs';",
                        "G.js", "await new Promise(() => {});",
                        "H.js", "\nPromise.reject(new Error('lost'));",
                        "I.js", "import './J.js';",
                        "J.js", "\nimport lodash from 'lodash';",
                        "K.js", "throw 'text';",
                        "L.js", "\nimport { nope } from './K.js';"))
                .map(problem ->
                        problem.replaceFirst("(can't be found|can't finish|is part of Node|is not installed).*", "$1"))
                .containsExactly(
                        "A.js:2: SyntaxError: Expected an operand but found ;",
                        "B.js:3: the module \"./lib/absent.js\" can't be found",
                        "C.js:2: the module \"stemcall\" does not provide an export named 'nope'",
                        "D.js:4: TypeError: Cannot read property 'x' of null",
                        "F.js:2: the module \"node:fs\" is part of Node",
                        "G.js: a top-level await can't finish",
                        "H.js:2: unhandled rejection: Error: lost",
                        "J.js:2: the module \"lodash\" is not installed",
                        "K.js: threw \"text\"",
                        "L.js:2: the module \"./K.js\" does not provide an export named 'nope'");
    }

    @Test
    void aNamespaceHoldsOnlySectionsOfFunctions() {
        assertThat(
                        problems(
                                "A.js",
                                IMPORT
                                        + "namespace('A', { sever: {}, tests: {}, on: [], admin: { limit: 5,\nAll(...words) {} } });"))
                .satisfiesExactly(
                        problem -> assertThat(problem)
                                .startsWith("A.js:2: sever is not a section: use one of server, client,"),
                        problem -> assertThat(problem).startsWith("A.js:2: tests is not a section"),
                        problem -> assertThat(problem).startsWith("A.js:2: the section on must be a plain object"),
                        problem -> assertThat(problem).startsWith("A.js:2: admin.limit must be a function"),
                        problem -> assertThat(problem).startsWith("A.js:3: admin.All has a rest parameter"));
    }

    @Test
    void handlersAreOutOfReach() {
        try (Scripts scripts = Scripts.of(
                "A.js", IMPORT + "const a = namespace('A', { admin: { Run() { return `${this} ${a.admin}` } } });")) {
            assertThat(scripts.run("Run").join()).isEqualTo("undefined undefined");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            0 # Run() {}
            1 # Run: player => player.f(1, 2)
            1 # Run: async player => 0
            2 # async Run(a, b = 1,) {}
            3 # Run: function named(a = f(1, 2), { b, c } = {}, [d, ...e]) {}
            2 # Run(a /* , b) */, c = ",)") {}
            3 # Run(a = /[,)/]/, b = `${[1, 2]},`, c = (x, y) => x / y / 2) {}
            1 # ["R(" + String("un")](a) {}
            2 # Run: ((a, b, c) => 0).bind(null, 1)
            """)
    void parametersAreCountedAsWritten(int count, String handler) {
        try (Scripts scripts = Scripts.of("A.js", IMPORT + "namespace('A', { admin: { " + handler + " } });")) {
            assertThat(scripts.namespaces.getFirst().exports().getFirst().parameterCount())
                    .isEqualTo(count);
        }
    }

    @Test
    void theEngineKeepsNothingOfClosedScripts() throws InterruptedException {
        List<WeakReference<Scripts>> closed = new ArrayList<>();
        for (int version = 0; version < 10; version++) {
            try (Scripts scripts = Scripts.withBody("Host.ClientCall; return " + version)) {
                assertThat(scripts.run("Run").join()).isEqualTo(version);
                closed.add(new WeakReference<>(scripts));
            }
        }
        System.gc();
        assertThat(closed.stream().filter(scripts -> !scripts.refersTo(null)).count())
                .isLessThanOrEqualTo(1);
    }
}
