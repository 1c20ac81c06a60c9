package dev.stemcall.cli.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    private final StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    private int init(Path where, String language) {
        PrintWriter both = new PrintWriter(output, true);
        return Main.commandLine().setOut(both).setErr(both).execute("init", where.toString(), "--lang", language);
    }

    @Test
    void filesThatExistAreKept() throws IOException {
        Files.writeString(folder.resolve(".gitignore"), "mine");
        Files.createSymbolicLink(folder.resolve("stemcall.toml"), folder.resolve("nowhere"));

        assertThat(init(folder, "js")).isZero();
        assertThat(folder.resolve(".gitignore")).hasContent("mine");
        assertThat(folder.resolve("nowhere")).doesNotExist();
        assertThat(output.toString()).contains(".gitignore; add .stemcall/");
        assertThat(folder.resolve(".stemcall/types/stemcall.d.ts")).content().contains("Greet");
    }

    @Test
    void aFolderWithScriptsIsRefusedUntouched() {
        assertThat(init(folder, "groovy")).isZero();
        assertThat(init(folder, "js")).isEqualTo(1);
        assertThat(output.toString()).contains("this folder already has a project");
        assertThat(folder.resolve("jsconfig.json")).doesNotExist();
    }

    @Test
    void aFileInPlaceOfTheFolderAndAnUnknownLanguageAreNamed() throws IOException {
        assertThat(init(Files.createFile(folder.resolve("file")), "js")).isEqualTo(1);
        assertThat(init(folder, "lua")).isEqualTo(2);
        assertThat(output.toString()).contains("file is not a folder", "'lua'");
    }
}
