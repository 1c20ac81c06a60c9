package dev.stemcall.host.backend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCacheTest {
    private static final byte[] CODE = {1, 2, 3};

    @TempDir
    Path folder;

    private CompileCache.Entry entry(String... inputs) {
        return CompileCache.in(folder.resolve("cache")).entry("A.ts", List.of(inputs));
    }

    private Path onlyFile() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("cache"))) {
            return assertThat(files).singleElement().actual();
        }
    }

    @Test
    void codeIsFoundOnlyForTheSameInputsAndANewVersionReplacesIt() throws IOException {
        entry("ab", "c").write(CODE);
        assertThat(entry("ab", "c").read()).contains(CODE);
        assertThat(entry("a", "bc").read()).isEmpty();
        entry("new").write(CODE);
        assertThat(entry("ab", "c").read()).isEmpty();
        assertThat(onlyFile()).exists();
    }

    @Test
    void aFileThatIsCutShortIsNotUsed() throws IOException {
        entry("a").write(CODE);
        byte[] whole = Files.readAllBytes(onlyFile());
        for (int length = 0; length < whole.length; length++) {
            Files.write(onlyFile(), Arrays.copyOf(whole, length));
            assertThat(entry("a").read()).isEmpty();
        }
    }

    @Test
    void aFolderThatCannotBeMadeIsNoError() throws IOException {
        Files.createFile(folder.resolve("cache"));
        entry("a").write(CODE);
        assertThat(entry("a").read()).isEmpty();
    }
}
