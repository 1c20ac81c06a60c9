package dev.stemcall.graaljs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.generate.Templates;
import dev.stemcall.host.backend.Export;
import org.junit.jupiter.api.Test;

class WebGlobalsTest {
    @Test
    void theyBehaveAsTheirStandardsSay() {
        try (Scripts scripts = Scripts.of("Checks.js", Templates.text(WebGlobalsTest.class, "web/Checks.js"))) {
            assertThat(scripts.problems()).isEmpty();
            assertThat(scripts.namespaces.getFirst().exports().stream().map(Export::name))
                    .hasSize(10)
                    .allSatisfy(name -> assertThat(scripts.run(name)).isCompleted());
        }
    }

    @Test
    void eachIsLoadedAtItsFirstUseAndCanBeReplaced() {
        assertThat(Scripts.evaluate("""
                const loaded = (name) => "value" in Object.getOwnPropertyDescriptor(globalThis, name);
                const before = ["URL", "crypto", "atob"].filter(loaded);
                globalThis.URL = "mine";
                return [before.length, typeof atob, loaded("atob"), loaded("crypto"), URL].join()""")).isEqualTo("0,function,true,false,mine");
    }
}
