package dev.stemcall.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.backend.ProjectFolders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveWatcherTest {
    @TempDir
    Path folder;

    private SaveWatcher watcher;
    private long nowNanos;

    @BeforeEach
    void watch() throws IOException {
        save("A.js", "one two");
        watcher = new SaveWatcher(ProjectFolders.of(folder, folder));
    }

    private void save(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private boolean savedAfter(Duration quiet) {
        assertThat(watcher.hasNewSave(nowNanos)).isFalse();
        nowNanos += quiet.toNanos();
        return watcher.hasNewSave(nowNanos);
    }

    @Test
    void aSaveCountsOnceTheFolderStandsStill() throws IOException {
        save("A.js", "three");
        assertThat(savedAfter(SaveWatcher.QUIET.minusNanos(1))).isFalse();
        save("A.js", "three four");
        assertThat(savedAfter(SaveWatcher.QUIET)).isTrue();
        assertThat(savedAfter(SaveWatcher.QUIET_AFTER_LOSS)).isFalse();
    }

    @Test
    void aFileThatIsGoneOrCutShortIsGivenLonger() throws IOException {
        Files.move(folder.resolve("A.js"), folder.resolve("A.js~"));
        assertThat(savedAfter(SaveWatcher.QUIET)).isFalse();
        for (String part : List.of("", "one")) {
            save("A.js", part);
            assertThat(savedAfter(SaveWatcher.QUIET)).isFalse();
        }
        assertThat(savedAfter(SaveWatcher.QUIET_AFTER_LOSS)).isTrue();
    }

    @Test
    void filesAndFoldersMayComeMoveAndGo() throws IOException {
        save("new/deep/B.mjs", "b");
        assertThat(savedAfter(SaveWatcher.QUIET)).isTrue();
        Files.move(folder.resolve("new"), folder.resolve("moved"));
        assertThat(savedAfter(SaveWatcher.QUIET_AFTER_LOSS)).isTrue();
        Files.delete(folder.resolve("A.js"));
        assertThat(savedAfter(SaveWatcher.QUIET_AFTER_LOSS)).isTrue();
    }

    @Test
    void aFileInTheWrongEncodingIsASaveToo() throws IOException {
        Files.writeString(folder.resolve("B.js"), "b", StandardCharsets.UTF_16);
        assertThat(savedAfter(SaveWatcher.QUIET)).isTrue();
    }

    @Test
    void soIsAnInstalledPackageOrJar() throws IOException {
        for (String name : List.of("pnpm-lock.yaml", "lib/noise.jar")) {
            save(name, "new");
            assertThat(savedAfter(SaveWatcher.QUIET)).isTrue();
        }
    }

    @Test
    void soIsAFileOfData() throws IOException {
        save("items.json", "[]");
        assertThat(savedAfter(SaveWatcher.QUIET)).isTrue();
    }

    @Test
    void whatIsNotLoadedIsNoSave() throws IOException {
        for (String name : List.of("A.js", ".A.js.swp", ".#A.js", "notes.txt", "public/page.js", "tests/T.js")) {
            save(name, "one two");
        }
        assertThat(savedAfter(SaveWatcher.QUIET_AFTER_LOSS)).isFalse();
    }
}
