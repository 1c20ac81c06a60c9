package dev.stemcall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void everyCommandHasHelpAndIsInTheManual() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("stemcall.root"), "docs/reference/commands.md"));
        for (String command : Main.commandLine().getSubcommands().keySet()) {
            StringWriter out = new StringWriter();
            assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute(command, "--help"))
                    .isZero();
            assertThat(out.toString()).startsWith("Usage: stemcall " + command);
            assertThat(manual).contains("| `" + command);
        }
    }

    @Test
    void aCommandWithSwappedLettersGetsASuggestion() {
        StringWriter err = new StringWriter();
        assertThat(Main.commandLine().setErr(new PrintWriter(err)).execute("tset"))
                .isEqualTo(2);
        assertThat(err.toString()).contains("Did you mean: stemcall test?");
    }
}
