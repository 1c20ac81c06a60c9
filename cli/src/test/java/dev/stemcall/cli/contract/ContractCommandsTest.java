package dev.stemcall.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractCommandsTest {
    private static final String ACCOUNT = "///@ RemoteCall Server RequestRename(string name) MaxBytes 256\n";

    @TempDir
    Path temporary;

    private Path project;

    @BeforeEach
    void writeScripts() throws IOException {
        project = temporary.resolve("my game");
        Files.createDirectories(project.resolve("scripts/shop"));
        Files.writeString(project.resolve("scripts/AccountUi.js"), ACCOUNT);
        Files.writeString(project.resolve("scripts/shop/Shop.groovy"), """
                ///@ RemoteRequest Server Buy(int32 count) -> bool
                ///@ RemoteCall Client Offer(string text) Relay SingleClient
                ///@ RemoteCall Node SettleLedger()
                ///@ RemoteCall Server Report(ident player)
                """);
    }

    /** Runs a command in which a word with a slash is a path in the project, and gives all that it printed. */
    private String run(int status, String command) {
        StringWriter output = new StringWriter();
        String[] arguments = Stream.of(command.split(" "))
                .map(word -> word.contains("/") ? project.resolve(word).toString() : word)
                .toArray(String[]::new);
        int actual = Main.commandLine()
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(arguments);
        assertThat(actual).as("%s printed %s", command, output).isEqualTo(status);
        return output.toString();
    }

    @Test
    void theManualsCommandsWorkInOrder() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("stemcall.root"), "docs/reference/catalog.md"));
        List<String> commands =
                manual.lines().filter(line -> line.startsWith("stemcall ")).toList();
        assertThat(commands).hasSize(4);
        for (String command : commands) {
            String folder = command.contains("catalog --") ? " --out docs/generated" : "";
            run(0, command.substring("stemcall ".length()) + folder + " scripts/");
        }
        Files.writeString(
                project.resolve("scripts/AccountUi.js"),
                ACCOUNT.replace("256", "128") + "///@ RemoteCall Server Wave()");
        assertThat(manual).contains("```text\n" + run(1, "diff docs/generated/remote-calls.json scripts/") + "```");
    }

    @Test
    void whatVersion1WroteStillOpensWhole() throws IOException {
        Path kept = Path.of(System.getProperty("stemcall.root"), "cli/src/test/resources/version-1");
        for (String name : List.of("server.meta", "client.meta", "remote-calls.json")) {
            Files.copy(kept.resolve(name), project.resolve(name));
        }
        Files.copy(
                kept.resolve("scripts/Kept.js"),
                Files.createDirectory(project.resolve("kept")).resolve("Kept.js"));
        run(0, "catalog --write kept/ --out today/");
        String unchanged = run(0, "diff today/remote-calls.json kept/");

        run(0, "catalog --write --metadata ./client.meta --metadata ./server.meta --out rebuilt/");
        assertThat(run(0, "diff rebuilt/remote-calls.json kept/")).isEqualTo(unchanged);
        assertThat(run(0, "diff ./remote-calls.json kept/")).isEqualTo(unchanged);
    }

    @Test
    void theCatalogShowsEachBackendsSyntaxAndNeedsOnlyTheBakedPair() throws IOException {
        run(0, "bake scripts/ --out meta/");
        run(0, "catalog --write --metadata meta/client.meta --metadata meta/server.meta --out docs/");
        run(0, "catalog --check scripts/ --out docs/");
        assertThat(Files.readString(project.resolve("docs/remote-calls.md")))
                .contains("`AccountUi.js`, for the `JavaScript` backend", "RequestRename(player, name)")
                .contains("`shop/Shop.groovy`, for the `Groovy` backend", "boolean Buy(Player player, int count)")
                .contains("Report(Player player_, long player)")
                .contains("@ServerRemoteCall", "@ClientRemoteCall", "@RelayGuard", "@NodeRemoteCall");
        assertThat(run(1, "catalog --write --metadata meta/server.meta --out docs/"))
                .contains("--allow-unpaired");
        run(0, "catalog --write --metadata meta/server.meta --allow-unpaired --out docs/");
    }

    @Test
    void checkForgivesLineEndingsButNotAChangedLimit() throws IOException {
        run(0, "catalog --write scripts/ --out docs/");
        Path page = project.resolve("docs/remote-calls.md");
        Files.writeString(page, "\uFEFF" + Files.readString(page).replace("\n", "\r\n"));
        run(0, "catalog --check scripts/ --out docs/");
        Files.writeString(project.resolve("scripts/AccountUi.js"), ACCOUNT.replace("256", "512"));
        assertThat(run(1, "catalog --check scripts/ --out docs/")).contains("remote-calls.json is out of date");
        assertThat(run(0, "diff docs/remote-calls.json scripts/")).contains("0 breaking, 1 compatible");
    }

    @Test
    void generateWritesOnlyTheClientsViewAndOnlyWhatChanged() throws IOException {
        assertThat(run(0, "generate java scripts/ --out client/")).contains("wrote ");
        StringBuilder source = new StringBuilder();
        try (Stream<Path> files = Files.walk(project.resolve("client"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                source.append(Files.readString(file));
            }
        }
        assertThat(source).contains("RequestRename").doesNotContain("SettleLedger");
        assertThat(run(0, "generate java scripts/ --out client/")).doesNotContain("wrote ");
    }

    @Test
    void generateRemovesOnlyItsOwnUneditedStaleFiles() throws IOException {
        Path tags = Files.writeString(project.resolve("scripts/Old.js"), """
                ///@ Struct Stale(int32 a)
                ///@ Struct Edited(int32 a)
                ///@ RemoteCall Server Old(Stale a, Edited b)
                """);
        run(0, "generate java scripts/ --out client/");
        run(0, "generate java scripts/ --out client/ --package com.example");
        Path game = project.resolve("client/com/example");
        assertThat(game.resolve("Stale.java")).content().contains("package com.example;");
        Files.writeString(game.resolve("Edited.java"), "mine now");
        Files.writeString(game.resolve("Mine.java"), "mine");
        Files.delete(tags);
        assertThat(run(0, "generate java scripts/ --out client/ --package com.example"))
                .contains("removed ", "kept ");
        assertThat(game.resolve("Stale.java")).doesNotExist();
        assertThat(game.resolve("Edited.java")).hasContent("mine now");
        assertThat(game.resolve("Mine.java")).hasContent("mine");
        assertThat(project.resolve("client/stemcall/game/Stale.java")).exists();
    }

    @Test
    void generateOverwritesNoFileOfTheUsersAndRemovesNoneOutsideItsFolder() throws IOException {
        Path folder = Files.createDirectories(project.resolve("client"));
        Files.writeString(folder.resolve("stemcall.js"), "mine");
        assertThat(run(1, "generate ts scripts/ --out client/")).contains("stemcall.js already exists");
        assertThat(folder.resolve("stemcall.js")).hasContent("mine");
        Path outside = Files.createFile(project.resolve("empty"));
        Files.writeString(folder.resolve(".stemcall-java.json"), "{\"version\": 1, \"files\": {\"../empty\": 0}}");
        assertThat(run(1, "generate java scripts/ --out client/")).contains("files in its folder");
        assertThat(outside).exists();
    }

    @Test
    void badTagsAreAllListedAndNothingIsWritten() throws IOException {
        Files.writeString(project.resolve("scripts/Bad.js"), "///@ Enum A()\n///@ Struct B()");
        assertThat(run(1, "bake scripts/ --out meta/")).contains("Bad.js:1: ", "Bad.js:2: ");
        assertThat(project.resolve("meta")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "2, bake scripts/, --out",
        "2, catalog scripts/, either --write or --check",
        "2, catalog --check scripts/ --metadata a/b, either SCRIPTS or --metadata",
        "2, generate cobol scripts/ --out client/, no client in 'cobol'",
        "2, generate java scripts/ --out client/ --package my.class, not a Java package name",
        "2, generate ts scripts/ --out client/ --package game, no package to choose",
        "2, diff, OLD.json",
        "1, bake absent/ --out meta/, does not exist",
        "1, bake scripts/ --out scripts/AccountUi.js, is not a folder",
        "1, catalog --check scripts/ --out docs/, there is no such file",
        "1, catalog --check --metadata scripts/AccountUi.js, not Stemcall metadata",
        "1, diff scripts/AccountUi.js scripts/, not a Stemcall catalog"
    })
    void aFaultHasItsStatusAndNoStackTrace(int status, String command, String message) {
        assertThat(run(status, command)).contains(message).doesNotContain("\tat ");
    }
}
