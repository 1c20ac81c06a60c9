package dev.stemcall.graaljs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How imports from node_modules resolve and run, with packages made for the purpose. */
class PackagesTest {
    @TempDir
    Path temporary;

    /** Takes paths below the project and texts in turn. JSON is written with single quotes. */
    private void write(String... pathsAndTexts) throws IOException {
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            Path file = temporary.resolve("project").resolve(pathsAndTexts[i]).normalize();
            Files.createDirectories(file.getParent());
            Files.writeString(
                    file,
                    file.toString().endsWith(".json") ? pathsAndTexts[i + 1].replace('\'', '"') : pathsAndTexts[i + 1]);
        }
    }

    private void link(String path, String target) throws IOException {
        Files.createSymbolicLink(temporary.resolve("project").resolve(path), Path.of(target));
    }

    private Scripts load(String... pathsAndTexts) {
        return new Scripts(temporary.resolve("project/scripts"), false, pathsAndTexts);
    }

    private Object evaluate(String imports, String list) {
        try (Scripts scripts = load("Main.js", """
                import { namespace } from "stemcall"; %s
                namespace("Main", { admin: { Run: async () => [%s].join(" ") } });""".formatted(imports, list))) {
            return scripts.run("Run").join();
        }
    }

    @Test
    void exportsAndImportsMapsAreReadAsForAWebWorker() throws IOException {
        write(
                "package.json", "{'imports': {'#data/*': './scripts/*.json'}}",
                "scripts/prices.json", "{'sword': 5}",
                "node_modules/@a/b/package.json", """
                {'imports': {'#own': {'node': './no.js', 'default': './lib/deep/x.js'}},
                 'exports': {'.': {'node': './no.js', 'require': './no.js', 'browser': {'deno': './no.js', 'import': ['./web.js']}},
                   './*': './no/*.js', './parts/*.js': './lib/*.js', './parts/private/*': null}}""",
                "node_modules/@a/b/web.js",
                        "import x from '#own'; export default 'web:' + x + ':' + process.env.NODE_ENV;",
                "node_modules/@a/b/lib/deep/x.js", "export default 'x';",
                "node_modules/@a/b/lib/private/y.js", "export default 'y';");
        assertThat(evaluate(
                        "import b from '@a/b'; import x from '@a/b/parts/deep/x.js'; import { sword } from '#data/prices';",
                        "b, x, sword, await import('@a/b/parts/private/y.js').catch((error) => error.message)"))
                .isEqualTo("web:x:production x 5 Main.js:2: the module \"@a/b/parts/private/y.js\" is not among the"
                        + " \"exports\" that @a/b has for a web worker");
    }

    @Test
    void commonJsRunsLazilyOnceAndInCycles() throws IOException {
        write(
                "node_modules/old/package.json",
                "{'main': 'lib/main', 'browser': {'fs': false, './lib/node.js': './lib/web.js'}}",
                "node_modules/old/lib/main.js",
                """
                #!/usr/bin/env node
                exports.early = "early";
                const global = 1;
                try { require("optional"); } catch (error) { exports.optional = error.code; }
                if (typeof process === "object") require("./never");
                Object.assign(exports, require("./cycle"), require("./node"), require("../data"), { fs: typeof require("fs") });
                exports.modern = require("modern").default; // The last line is a comment.""",
                "node_modules/old/lib/never.js",
                "require('node:os');",
                "node_modules/old/lib/cycle/index.js",
                "this.seen = require('../main.js').early; global.runs = (global.runs ?? 0) + 1;",
                "node_modules/old/lib/node.js",
                "require('net');",
                "node_modules/old/lib/web.js",
                "module.exports = { where: 'web' };",
                "node_modules/old/data.json",
                "{'size': 3}",
                "node_modules/modern/index.mjs",
                "export default 'modern';");
        assertThat(evaluate(
                        "import old, { seen, size } from 'old'; import * as all from 'old/lib/main.js';",
                        "old.optional, seen, size, all.where, all.fs, all.default === old, old.modern, runs"))
                .isEqualTo("MODULE_NOT_FOUND early 3 web object true modern 1");
    }

    @Test
    void aCompiledEsModuleKeepsItsDefaultExportAndItsNames() throws IOException {
        write(
                "node_modules/compiled/index.js", "module.exports = require('./real');",
                "node_modules/compiled/real.js",
                        "exports.__esModule = true; exports.default = 'main'; exports.named = 'named';",
                "node_modules/wrapper/index.mjs",
                        "import all from 'compiled'; export * from 'compiled'; export default all.default;");
        assertThat(evaluate(
                        "import main from 'compiled'; import wrapped, { named } from 'wrapper';",
                        "main, wrapped, named, (await import('compiled')).named"))
                .isEqualTo("main main named named");
    }

    @Test
    void linksOfPnpmAndWorkspacesLeadToOneCopyWithItsOwnDependencies() throws IOException {
        write(
                "node_modules/.pnpm/a@1/node_modules/a/index.js",
                        "export { default as b } from 'b'; export const id = {};",
                "node_modules/.pnpm/b@2/node_modules/b/index.js", "export default 'b2';",
                "node_modules/b/index.js", "export default 'b1';",
                "packages/rules/package.json", "{'exports': './src/index.ts'}",
                "packages/rules/src/index.ts", "export { id } from 'a'; export const max: number = 3;");
        link("node_modules/a", ".pnpm/a@1/node_modules/a");
        link("node_modules/.pnpm/a@1/node_modules/b", "../../b@2/node_modules/b");
        link("node_modules/rules", "../packages/rules");
        assertThat(evaluate(
                        "import * as a from 'a'; import b from 'b'; import { id, max } from 'rules';",
                        "a.b, b, id === a.id, max"))
                .isEqualTo("b2 b1 true 3");
    }

    @Test
    void aPackageThatCannotRunIsReportedAtTheImportWithTheChain() throws IOException {
        write(
                "node_modules/disk/index.js", "\nexport * from 'inner';",
                "node_modules/inner/index.js", "\n\nmodule.exports = require('fs');",
                "node_modules/needy/index.js", "import '@not/there/deep';",
                "node_modules/greedy/index.js", "\nmodule.exports = process.cwd();",
                "node_modules/broken/index.js", "\n\nmodule.exports = ;",
                "node_modules/torn/package.json", "{");
        try (Scripts scripts = load(
                "A.js",
                "\nimport 'disk';",
                "B.js",
                "import 'needy';",
                "C.js",
                "\n\nimport 'greedy';",
                "D.js",
                "import 'broken';",
                "E.js",
                "import 'torn';\nimport 'absent';")) {
            assertThat(scripts.problems())
                    .map(problem ->
                            problem.replace(" in " + temporary.toRealPath().resolve("project"), ""))
                    .containsExactly(
                            "A.js:2: the module \"fs\" is part of Node, and scripts don't run on Node; use a package that works in a browser"
                                    + " (through A.js:2 > node_modules/disk/index.js:2 > node_modules/inner/index.js:3)",
                            "B.js:1: the module \"@not/there/deep\" is not installed; run `npm install @not/there`"
                                    + " (through B.js:1 > node_modules/needy/index.js:1)",
                            "C.js:3: ReferenceError: process is not defined (through C.js:3 > node_modules/greedy/index.js:2)",
                            "D.js:1: SyntaxError: Expected an operand but found ; (through D.js:1 > node_modules/broken/index.js:3)",
                            "E.js:1: the module \"torn\" can't be loaded, because node_modules/torn/package.json is not valid JSON",
                            "E.js:2: the module \"absent\" is not installed; run `npm install absent`");
        }
    }

    @Test
    void aJsonFileThatIsMissingOrInvalidIsReportedOnceAtItsImport() throws IOException {
        write("scripts/torn.json", "[1,\n2,,]");
        try (Scripts scripts = load(
                "A.js",
                "import a from './absent.json' with { type: 'json' };",
                "B.js",
                "\nimport b from './torn.json';")) {
            assertThat(scripts.problems())
                    .satisfiesExactly(
                            problem -> assertThat(problem)
                                    .startsWith("A.js:1: the module \"./absent.json\" can't be found"),
                            problem -> assertThat(problem)
                                    .isEqualTo("B.js:2: the module \"./torn.json\" is not valid JSON, at its line 2"));
        }
    }

    @Test
    void noImportReadsAFileOutsideThePackagesAndScripts() throws IOException {
        write(
                "../outside/index.js", "module.exports = 'read';",
                "../node_modules/above/index.js", "module.exports = 'read';",
                "data/secret.json", "'read'",
                "node_modules/up/package.json", "{'main': '../../data/secret.json'}",
                "node_modules/out/package.json", "{'exports': {'./*': './*'}}",
                "node_modules/nosy/notes.txt", "module.exports = 'read';",
                "node_modules/nosy/index.js", """
                module.exports = [
                  () => require("../../data/secret.json"), () => require("../../../outside"), () => require("./link.json"),
                  () => require("linked"), () => require("above"), () => require("up"), () => require("./notes.txt"),
                  () => require("out/../../data/secret.json"), () => require("/stemcall/bridge.js"), () => require("\0"),
                  () => require("../../data/" + "secret.json"),
                ].map((read) => { try { return read(); } catch (error) { return error.code; } });""");
        link("node_modules/linked", "../../outside");
        link("node_modules/nosy/link.json", "../../data/secret.json");
        assertThat(evaluate("import results from 'nosy';", "results.length, ...new Set(results)"))
                .isEqualTo("11 MODULE_NOT_FOUND");
    }
}
