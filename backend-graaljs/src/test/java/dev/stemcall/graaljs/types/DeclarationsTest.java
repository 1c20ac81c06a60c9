package dev.stemcall.graaljs.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeclarationsTest {
    private static final Path TSC = Path.of(System.getProperty("stemcall.root"), "node_modules/.bin/tsc");

    @TempDir
    Path project;

    @Test
    void rightCodeIsCleanAndEachMarkedMistakeIsAnError() throws Exception {
        assertThat(check(Templates.text(DeclarationsTest.class, "Typed.js"))).isEmpty();
    }

    @Test
    void aWrongArgumentIsReportedOnItsLineAndAHiddenBuiltInIsNot() throws Exception {
        assertThat(check("""
                ///@ RemoteCall Client Heard(string text)
                import { Host } from "stemcall";
                Host.ClientCall.Heard(5);
                ///@ Entity Ghost
                ///@ Property Ghost string visibleTo
                Host.area("hall").spawn("Ghost").visibleTo.toUpperCase();
                Host.area("hall").near({ x: 0, y: 0 }, 5, "Ghost")[0].visibleTo = "owls";""")).startsWith("Typed.js(3,23): error TS2345").hasLineCount(1);
    }

    @Test
    void matchedGetsTheKindsThatQueuesFill() throws Exception {
        assertThat(check("""
                ///@ Area Table Primary
                ///@ Area Ring Primary
                ///@ Area Party
                ///@ Property Table int32 Round
                ///@ Property Table int32 Pot
                ///@ Property Ring int32 Round
                ///@ Queue Cards Into Table Teams 2 TeamSize 1
                ///@ Queue Boxing Into Ring Teams 2 TeamSize 1
                import { namespace } from "stemcall";
                export default namespace("Typed", { on: { matched(area) {
                  area.Round = 1;
                  // @ts-expect-error A Ring has no Pot.
                  area.Pot = 1;
                } } });""")).isEmpty();
    }

    private String check(String script) throws Exception {
        assumeTrue(Files.exists(TSC) || "1".equals(System.getenv("STEMCALL_TEST_ALL")), "tsc is absent: run npm ci");
        Problems problems = new Problems();
        Contract contract = TagParser.parse(List.of(new SourceFile("Typed.js", script)), problems);
        problems.throwIfAny();
        Files.writeString(project.resolve("Typed.js"), script);
        Files.writeString(
                project.resolve("stemcall.d.ts"), Declarations.files(contract).get("stemcall.d.ts"));
        Files.writeString(project.resolve("tsconfig.json"), """
                { "compilerOptions": { "checkJs": true, "strict": true, "noEmit": true, "module": "esnext",
                  "target": "es2024", "lib": ["es2024"], "types": [] } }""");
        Process tsc = new ProcessBuilder(TSC.toString(), "--pretty", "false")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(tsc.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(tsc.waitFor() == 0).as(output).isEqualTo(output.isEmpty());
        return output;
    }
}
