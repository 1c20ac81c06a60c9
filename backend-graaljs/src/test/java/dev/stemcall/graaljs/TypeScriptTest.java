package dev.stemcall.graaljs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.backend.ScriptError;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TypeScriptTest {
    @Test
    void typesAreStrippedAndEverySpellingOfAnImportIsOneModule() {
        try (Scripts scripts = Scripts.of(
                "Main.ts", """
                import type { Player } from "stemcall";
                import { namespace, Area } from "stemcall";
                import { Purse, Coin, type Price } from "./lib/purse";
                import * as compiled from "./lib/purse.js";
                import * as exact from "./lib/purse.ts";
                import { viaIndex } from "./lib";
                import { viaJavaScript } from "./plain.js";
                declare global { namespace Game { const level: number } }
                declare namespace Only.Types { type Id = number }
                const module: { namespace: Area | Player | null } = { namespace: null };
                export default namespace("Main", { admin: { Run(this: void): string {
                  const price = { coin: Coin.Gold } satisfies Price;
                  const same = [compiled.Purse, exact.Purse, viaIndex, viaJavaScript].every((each) => each === Purse);
                  return [new Purse<Coin>(price.coin!).coin, Coin[5], same].join() as string;
                } } });""",
                "lib/purse.ts", """
                export enum Coin { Copper = 4, Gold }
                export interface Price { coin: Coin }
                export class Purse<T> { constructor(readonly coin: T) {} }""",
                "lib/index.ts", "export { Purse as viaIndex } from './purse';",
                "plain.js", "export { Purse as viaJavaScript } from './lib/purse.js';")) {
            assertThat(scripts.run("Run").join()).isEqualTo("5,Gold,true");
        }
    }

    @Test
    void anErrorKeepsItsLine() {
        try (Scripts scripts = Scripts.of("Main.ts", """
                import { namespace } from "stemcall";
                interface Long {
                  a: number;
                }
                enum Tall {
                  A,
                }
                namespace("Main", { admin: { Run(): never {
                  throw new Error("lost");
                } } });""")) {
            assertThatThrownBy(scripts.run("Run")::join)
                    .cause()
                    .isInstanceOfSatisfying(
                            ScriptError.class,
                            error -> assertThat(error.origin()).hasToString("Main.ts:9"));
        }
    }

    @Test
    void whatCannotBeRunIsALoadErrorWithItsLine() {
        try (Scripts scripts = Scripts.of(
                "A.ts", "\nlet x: = 1;",
                "B.ts", "type T = { a: `${1}` };\nexport namespace Rules { export const max = 3; }",
                "C.ts", "\n\nmodule Old.Style { console.log(1); }",
                "D.ts", "const d = (c: unknown) => c;\n@d class Decorated {}",
                "E.ts", "\nimport fs = require('fs');\nfs;",
                "F.ts", "\nexport = 1;",
                "G.ts", "import { max } from './B';\nmax;")) {
            assertThat(scripts.problems())
                    .map(problem -> problem.replaceFirst("(Error|can't be run):.*", "$1"))
                    .containsExactly(
                            "A.ts:2: SyntaxError",
                            "B.ts:2: a TypeScript namespace can't be run",
                            "C.ts:3: a TypeScript module can't be run",
                            "D.ts:2: SyntaxError",
                            "E.ts:2: ReferenceError",
                            "F.ts:2: ReferenceError");
        }
    }

    @Test
    void declarationFilesAreNoScripts() {
        assertThat(Stream.of("a.ts", "a.mts", "a.d.ts", "a.d.mts", "a.tsx").filter(new JavaScriptBackend()::reads))
                .containsExactly("a.ts", "a.mts");
    }
}
