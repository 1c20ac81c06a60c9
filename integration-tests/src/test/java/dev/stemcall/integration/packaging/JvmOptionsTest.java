package dev.stemcall.integration.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Project;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The JVM ignores a compile command that matches nothing, so a rename would lose its tuning unnoticed. */
class JvmOptionsTest {
    private static final Pattern TARGET = Pattern.compile(",((?:dev|io)\\.[\\w.]+?)(\\.?\\*)?::([\\w*]+)");

    @Test
    void compileCommandsNameCodeThatExists() throws IOException, ClassNotFoundException {
        String options = Files.readString(Project.ROOT.resolve("cli/src/main/dist/bin/jvm.options"));
        List<MatchResult> targets = TARGET.matcher(options).results().toList();
        assertThat(targets).isNotEmpty();
        ClassLoader loader = getClass().getClassLoader();
        for (MatchResult target : targets) {
            if (".*".equals(target.group(2))) {
                assertThat(loader.getResource(target.group(1).replace('.', '/')))
                        .as(target.group())
                        .isNotNull();
                continue;
            }
            Class<?> named = Class.forName(target.group(1), false, loader);
            Class<?>[] matched = target.group(2) == null ? new Class<?>[] {named} : named.getNestMembers();
            Stream<String> methods = Arrays.stream(matched)
                    .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                    .map(Method::getName);
            assertThat(Stream.concat(Stream.of("*"), methods))
                    .as(target.group())
                    .contains(target.group(3));
        }
    }
}
