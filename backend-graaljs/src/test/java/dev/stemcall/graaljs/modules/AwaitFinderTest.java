package dev.stemcall.graaljs.modules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwaitFinderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '§', textBlock = """
            await a.b?.c[0](x, `${{}})`)?.(")") + 1 → a.b?.c[0](x, `${{}})`)?.(")")
            await f(await this.#g) ? a : b          → f(await this.#g); this.#g
            await new Gate(1).open; await {then}    → new Gate(1).open; {then}
            await (a || b) ?.5 : 1                  → (a || b)
            for await (x of await xs) {}            → xs
            await 1e-5; await n++; await tag`x`     → §§
            x.await(1); ({ await: 1, await(a) {} }) → §§
            await using file = open(); await f(     → §§
            """)
    void operands(String code, String expected) {
        assertThat(AwaitFinder.of(new Tokens(code)).operands().stream()
                        .map(operand -> code.substring(operand.start(), operand.end()))
                        .collect(Collectors.joining("; ")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"a.then(f), false", "a.then = f, true", "({ then() {} }), true", "key === \"then\", true"})
    void thenables(String code, boolean expected) {
        assertThat(AwaitFinder.of(new Tokens(code)).mayDefineThenable()).isEqualTo(expected);
    }
}
