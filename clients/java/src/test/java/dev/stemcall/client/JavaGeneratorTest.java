package dev.stemcall.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.generate.Generator;
import dev.stemcall.contract.json.ClientView;
import dev.stemcall.contract.json.ContractJson;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaGeneratorTest {
    private static final String AWKWARD = """
            ///@ Enum Integer(default = 0, _ = 1, values = 2, toString = 3, Integer = 4, null = 5)
            ///@ Enum java(util = 0)
            ///@ Struct Override(int32 Class, int32 class, int32 wait, Integer fields, java value)
            ///@ Struct override(bool HP, bool hp)
            ///@ RefType GameClient(GameClient?[] inner, Integer=>Override[][] deep, string=>int32[]? plain, any Convert)
            ///@ RefType Convert(uint8[]? bytes, uint64 big, Integer? maybe, java=>int32=>Vector2? nested)
            ///@ Area ServerCalls
            ///@ Entity player
            ///@ Entity Record
            ///@ Property Player GameClient Id Sync Viewers
            ///@ Property Record Integer[] untyped Sync Owner
            ///@ Property ServerCalls any Name Sync Viewers
            ///@ HString "a \\"quote\\", a \\\\u000a and Щит 😀 */"
            ///@ RemoteRequest Server Add(int32 sender, int32 this, int32 This) -> Convert
            ///@ RemoteRequest Server add() -> any
            ///@ RemoteCall Server AddAsync(int32 sender, int32 this, int32 This)
            ///@ RemoteRequest Server getClass(int32? answer) -> Integer=>string On Record
            ///@ Struct State(int32 input)
            ///@ Property Record State Smooth Sync Viewers
            ///@ Property Record uint8 value Sync Viewers
            ///@ Property Record Quaternion state Sync Viewers
            ///@ RemoteCall Server Steer(State input, Integer?[] arguments) On Record Input 30
            ///@ RemoteCall Server Jump() Input 10
            ///@ RemoteCall Server yield() On ServerCalls
            ///@ RemoteCall Server _(int32 _)
            ///@ RemoteCall All Ready(int32 sender, int32 record, any relay) On Record Relay AllClients
            ///@ RemoteCall Client PlayerIdChanged(GameClient call, float32 listener)
            ///@ RemoteRequest Client ready(override[] answer) -> override[]
            ///@ RemoteRequest Client Confirm() -> void
            """;

    @TempDir
    Path folder;

    @Test
    void awkwardNamesCompileWithoutWarningsAndCarryTheirContract() throws Exception {
        assertCompiles(AWKWARD + "///@ HString "
                + IntStream.range(0, 9000).mapToObj(n -> "word" + n).collect(Collectors.joining(" ")));
    }

    @Test
    void anEmptyContractCompiles() throws Exception {
        assertCompiles("");
    }

    @Test
    void theSameTagsGiveTheSameText() {
        assertThat(generate(contract(AWKWARD))).isEqualTo(generate(contract(AWKWARD)));
    }

    private void assertCompiles(String tags) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "--release",
                "17",
                "-encoding",
                "US-ASCII",
                "-Xlint:all,-classfile",
                "-Werror",
                "-d",
                folder.toString()));
        for (Map.Entry<String, String> file : generate(contract(tags)).entrySet()) {
            if (file.getKey().endsWith(".java")) {
                Path path = folder.resolve(file.getKey());
                Files.createDirectories(path.getParent());
                arguments.add(Files.writeString(path, file.getValue()).toString());
            }
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            var embedded = loader.loadClass("stemcall.game.GameContract").getDeclaredField("CONTRACT");
            embedded.setAccessible(true);
            assertThat(ContractJson.write((Contract) embedded.get(null))).isEqualTo(ContractJson.write(contract(tags)));
        }
    }

    private static Map<String, String> generate(Contract contract) {
        return Generator.installed().get("java").files(contract);
    }

    private static Contract contract(String tags) {
        Problems problems = new Problems();
        Contract contract = TagParser.parse(List.of(new SourceFile("Game.js", tags)), problems);
        problems.throwIfAny();
        return ClientView.of(contract);
    }
}
