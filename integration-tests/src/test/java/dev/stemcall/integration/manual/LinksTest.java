package dev.stemcall.integration.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!\\w+:)([\\w./-]*)(?:#([^)\\s]+))?\\)");

    @Test
    void everyLocalLinkLeadsToAFileAndItsHeading() throws IOException {
        try (Stream<Path> docs = Files.walk(Project.ROOT.resolve("docs"))) {
            List<Path> pages = Stream.concat(
                            Stream.of("README.md", "CHANGELOG.md").map(Project.ROOT::resolve), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
            assertThat(pages).hasSizeGreaterThan(1);
            assertThat(pages.stream().flatMap(LinksTest::brokenLinks)).isEmpty();
        }
    }

    private static Stream<String> brokenLinks(Path page) {
        return LOCAL_LINK
                .matcher(prose(page))
                .results()
                .filter(link -> {
                    Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                    return !Files.exists(target)
                            || (link.group(2) != null && !anchors(target).contains(link.group(2)));
                })
                .map(link -> Project.ROOT.relativize(page) + ": " + link.group());
    }

    private static List<String> anchors(Path page) {
        return prose(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }

    private static String prose(Path page) {
        return Texts.read(page).replaceAll("(?ms)^```.*?^```", "");
    }
}
