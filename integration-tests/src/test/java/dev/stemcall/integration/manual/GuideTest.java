package dev.stemcall.integration.manual;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Commands.Result;
import dev.stemcall.integration.kit.Manual;
import dev.stemcall.integration.kit.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Runs the scripts and settings of each page that shows a script test. It uses two nodes, as a new project's tests do. */
class GuideTest {

    static Stream<String> pages() {
        return Manual.pages("guide").stream()
                .filter(page -> Manual.scripts(page).keySet().stream().anyMatch(file -> file.startsWith("tests/")));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void thePagesExamplePassesItsTests(String page) {
        try (Project project = new Project().writeExamples(page)) {
            List<Object> words = new ArrayList<>(List.of("test", project.scripts(), "--nodes", 2));
            for (String settings : Manual.examples(page, "toml")) {
                if (settings.startsWith("# stemcall.toml\n")) {
                    words.addAll(asOptions(settings));
                }
            }
            Result result = stemcall(words.toArray());
            assertThat(result.status()).as(result.out() + result.err()).isZero();
        }
    }

    /** The command runs in this JVM, whose working directory is not the project's. */
    private static List<String> asOptions(String toml) {
        List<String> options = new ArrayList<>();
        for (Map.Entry<String, JsonNode> table : new TomlMapper().readTree(toml).properties()) {
            table.getValue()
                    .forEachEntry((key, value) ->
                            options.add("--set=%s.%s=%s".formatted(table.getKey(), key, value.asString())));
        }
        return options;
    }
}
