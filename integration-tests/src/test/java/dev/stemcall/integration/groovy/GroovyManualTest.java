package dev.stemcall.integration.groovy;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Commands.Result;
import dev.stemcall.integration.kit.Project;
import org.junit.jupiter.api.Test;

class GroovyManualTest {
    @Test
    void theExamplesPassTheirTests() {
        try (Project project = new Project()) {
            Result result = stemcall(
                    "test", project.writeExamples("reference/groovy.md").scripts());
            assertThat(result.out()).as(result.err()).endsWith("1 passed, 0 failed\n");
        }
    }
}
