package dev.stemcall.graaljs.modules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModuleSyntaxTest {
    private static List<String> imports(String text) {
        return ModuleSyntax.of(text).imports().stream()
                .map(found -> found.kind() + " " + found.specifier() + " " + found.names())
                .toList();
    }

    @Test
    void everyFormOfImportIsFound() {
        assertThat(imports("""
                import "a"; import b, { c as d, "e f" as g, } from 'b'
                import from, * as h from"c";import{}from"d";
                export * from "e"; export * as i from "f"; export { j as default } from "g"
                export { k }
                export const l = [...require("h"), import(`i`), import("j" + l), import.meta.url];"""))
                .containsExactly(
                        "STATIC a []",
                        "STATIC b [default, c, e f]",
                        "STATIC c [default, *]",
                        "STATIC d []",
                        "EXPORT_ALL e []",
                        "STATIC f [*]",
                        "STATIC g [j]",
                        "REQUIRE h []",
                        "DYNAMIC i []");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// import 'no'",
                "/* ` import 'no' */",
                "x = \"\\\" import 'no'\";",
                "x = `import 'no' ${ { a: `${1}'` }.a } import('no')`;",
                "x = /[/`]import 'no'/g;",
                "if (a) /`/.test(b);",
                "x = (a) / 2; y = `/`;",
                "x = a++ / 2; y = `/`;",
                "x = a.return / 2; y = `/`;",
                "function f() { return /`/ }",
                "{} /`/.test(a);",
                "x = `a` / 2; y = `/`;",
                "a.require('no'); a?.import('no');",
                "x = { import: 1, export() {} };",
                "#!/bin/node `"
            })
    void otherCodeHidesNoImportAndInventsNone(String code) {
        assertThat(imports(code + "\nrequire('yes')")).containsExactly("REQUIRE yes []");
        assertThat(ModuleSyntax.of(code).isEsModule()).isFalse();
    }

    @Test
    void aTextThatIsCutShortAnywhereIsLeftToTheParser() {
        String text = "import a, * as b from 'c'; export { d } from \"e\"; `${/[\\/]/}\\n`; /* */ require('\\\\')";
        for (int end = 0; end <= text.length(); end++) {
            int length = end;
            assertThat(ModuleSyntax.of(text.substring(0, end)).imports())
                    .allMatch(found -> found.place().end() <= length);
        }
    }
}
