package dev.stemcall.integration.groovy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Jars in the project's lib/, and the cache of compiled scripts, which must follow them. */
class ProjectJarsTest {
    @AutoClose
    private final Project project = new Project().write("Roll.groovy", """
            import dice.Dice
            @groovy.transform.CompileStatic
            class Roll {
                @AdminRemoteCall int Sides() { Dice.sides() }
            }""");

    private void buildJar(String name, String type, int sides) throws IOException {
        Path build = Files.createTempDirectory(project.folder(), "build");
        Path source = build.resolve("Dice.java");
        Texts.write(
                source,
                "package dice; public class Dice { public static %s sides() { return %d; } }".formatted(type, sides));
        Path jar = Files.createDirectories(project.folder().resolve("lib")).resolve(name);
        run("javac", "-proc:none", "-cp", build.toString(), "-d", build.toString(), source.toString());
        run("jar", "-cf", jar.toString(), "-C", build.toString(), "dice");
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @Test
    void scriptsUseThemAndAreCompiledAgainOnlyWhenOneChanges() throws IOException {
        buildJar("dice-1.jar", "int", 6);
        TestHost host = project.start();
        assertThat(host.admin("Sides")).isEqualTo("6");

        Path cached;
        try (Stream<Path> files = Files.list(project.folder().resolve(".stemcall/cache"))) {
            cached = assertThat(files).singleElement().actual();
        }
        FileTime old = FileTime.fromMillis(0);
        Files.setLastModifiedTime(cached, old);
        host.reload();
        assertThat(host.admin("Sides")).isEqualTo("6");
        assertThat(Files.getLastModifiedTime(cached)).isEqualTo(old);

        // Code compiled for the old result type would not link.
        Files.delete(project.folder().resolve("lib/dice-1.jar"));
        buildJar("dice-2.jar", "byte", 20);
        host.reload();
        assertThat(host.admin("Sides")).isEqualTo("20");

        Texts.write(project.folder().resolve("lib/torn.jar"), "half a download");
        assertThatThrownBy(host::reload).hasMessageContaining("torn.jar is not a readable jar");
    }
}
