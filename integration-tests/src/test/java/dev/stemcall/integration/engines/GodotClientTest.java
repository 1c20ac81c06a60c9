package dev.stemcall.integration.engines;

import static dev.stemcall.integration.kit.Project.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.integration.services.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The GDScript client in headless Godot, which is on the PATH or where {@code .ci/install-godot} puts it. */
class GodotClientTest extends EngineClientSuite {
    private static final Path TESTS = ROOT.resolve("clients/godot/src/test/gdscript");

    GodotClientTest() {
        super("gdscript");
    }

    /** A call and a field for each member that this Godot's objects have. */
    @Override
    String moreTags() throws Exception {
        try (Stream<Path> files = Files.list(TESTS)) {
            for (Path file : files.toList()) {
                Files.copy(file, work.resolve(file.getFileName()));
            }
        }
        List<String> members = check("members")
                .lines()
                .filter(line -> line.startsWith("member "))
                .map(line -> line.substring("member ".length()))
                .distinct()
                .toList();
        assertThat(members).contains("connect", "get_class");
        return members.stream().collect(Collectors.joining(", int32 ", "///@ Struct Members(int32 ", ")\n"))
                + members.stream()
                        .map(name -> "///@ RemoteCall Client " + name + "()\n")
                        .collect(Collectors.joining());
    }

    @Override
    void build(Contract contract) throws Exception {
        generate(contract, work.resolve("addons/stemcall"));
        Files.writeString(work.resolve("addons/example.gd"), example("godot.md"));
        run(List.of(godot(), "--headless", "--import"));
    }

    @Override
    List<String> checks() {
        return List.of(godot(), "--headless", "--script", "main.gd", "--");
    }

    @Override
    List<String> secureSchemes() {
        return List.of("wss");
    }

    @Override
    String runExample() throws Exception {
        return check("example");
    }

    @Test
    void everyScriptCompilesWithWarningsAsErrors() throws Exception {
        assertThat(check("compile")).doesNotContain("ERROR", "WARNING");
    }

    @Test
    void callsAndACloseInOneFrameAllArriveFromAWebExport() throws Exception {
        check("web", url("ws"));
    }

    private static String godot() {
        Path cache =
                Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"));
        return Programs.find("godot", List.of(cache.resolve("stemcall/godot/bin")))
                .toString();
    }
}
