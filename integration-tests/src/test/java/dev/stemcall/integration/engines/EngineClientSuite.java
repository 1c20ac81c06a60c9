package dev.stemcall.integration.engines;

import static dev.stemcall.integration.kit.Project.ROOT;
import static dev.stemcall.integration.kit.Project.SCENARIO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.generate.Generator;
import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.json.ClientView;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.contract.source.ScriptFolder;
import dev.stemcall.contract.tags.TagParser;
import dev.stemcall.integration.engines.Vectors.Vector;
import dev.stemcall.integration.kit.Certificate;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.ValueForm;
import dev.stemcall.wire.WireWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * What the C# and the Godot client must both do. The checks themselves are programs in the client's language, under its
 * {@code src/test}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EngineClientSuite {
    private static final Pattern FAULT = Pattern.compile("FAILED|SCRIPT ERROR|leaked|still in use");

    private final String language;
    private Contract contract;

    @AutoClose
    private final Project project = new Project();

    private TestHost host;
    Path work;

    EngineClientSuite(String language) {
        this.language = language;
    }

    /** Makes the checks ready to run, with a client for this contract. */
    abstract void build(Contract contract) throws Exception;

    /** The command that runs a group of checks, before the group's name and arguments. */
    abstract List<String> checks();

    /** Runs the manual's example, and gives what it printed. */
    abstract String runExample() throws Exception;

    /** The schemes of the URLs that it encrypts. */
    abstract List<String> secureSchemes();

    /** More tags for the client to be generated from. */
    String moreTags() throws Exception {
        return "";
    }

    @BeforeAll
    void startAndBuild(@TempDir Path folder) throws Exception {
        work = folder;
        Problems problems = new Problems();
        List<SourceFile> files = new ArrayList<>(ScriptFolder.read(SCENARIO, name -> name.endsWith(".js"), problems));
        files.add(new SourceFile("Awkward.js", Templates.text(getClass(), "/engines/Awkward.js")));
        files.add(new SourceFile("More.js", Vectors.getterTags() + moreTags()));
        contract = contractOf(files);
        host = project.serve(SCENARIO);
        for (Kind kind : contract.kinds()) {
            Files.write(work.resolve(kind.name() + ".kind"), table(kind));
        }
        build(contract);
    }

    @Test
    void playsTheScenarioOverWebSocket() throws Exception {
        check("scenario", url("http"));
    }

    @Test
    void keepsTheProtocolsRulesOnATransportOfTheUsers() throws Exception {
        String output = check("protocol");
        assertThat(output.lines().filter(line -> line.startsWith("ok "))).hasSizeGreaterThan(15);
        assertThat(output).containsPattern("Buy failed.*unheard");
    }

    @Test
    void tlsChecksTheCertificateAndItsName() throws Exception {
        try (Project secure = new Project()) {
            String certificate = Certificate.install(secure).toString();
            int port = secure.serve(SCENARIO).port();
            List<String> named = secureSchemes().stream()
                    .map(scheme -> scheme + "://localhost:" + port)
                    .toList();
            List<String> misnamed = named.stream()
                    .map(url -> url.replace("localhost", "127.0.0.1"))
                    .toList();
            String untrusting = check(List.of(List.of("untrusting"), named));
            String trusting = check(List.of(List.of("trusting", certificate), named, misnamed));
            named.forEach(url -> assertThat(untrusting).containsPattern("refused " + url + " .*certificate"));
            named.forEach(url -> assertThat(trusting).contains("reached " + url));
            misnamed.forEach(url -> assertThat(trusting).containsPattern("refused " + url + " .*certificate"));
        }
    }

    @Test
    void passesTheWireVectorsAndEchoesThemThroughTheHost() throws Exception {
        checkValues(Vectors.published(), url("ws") + "/ws");
    }

    @Test
    void acceptsExactlyWhatTheHostsValidatorDoes() throws Exception {
        checkValues(Vectors.derived(contract));
    }

    @Test
    void decodesTheSharedWorldFrames() throws Exception {
        WorldFrames frames = new WorldFrames();
        frames.check(replay(frames.commands));
    }

    @Test
    void aDamagedWorldFrameThatIsRefusedChangesNothing() throws Exception {
        List<JsonNode> reports = replay(WorldFrames.damaged(new Random(1))).stream()
                .map(Vectors.JSON::readTree)
                .toList();
        assertThat(reports)
                .filteredOn(report -> report.get("events").toString().contains("closed"))
                .hasSizeBetween(100, 280)
                .allSatisfy(report -> {
                    assertThat(report.get("events").toString()).isEqualToIgnoringCase("[\"closed Protocol\"]");
                    assertThat(report.get("world")).isEqualTo(reports.getFirst().get("world"));
                });
    }

    @Test
    void playsTheRealTimeScenario() throws Exception {
        RealtimeScenario scenario = new RealtimeScenario();
        scenario.check(replay(scenario.commands));
    }

    @Test
    void runsTheManualsExample() throws Exception {
        assertThat(runExample()).contains("pushed to 1");
    }

    @Test
    void generatesTheSameTextEachTime() {
        assertThat(generator().files(contract)).isEqualTo(generator().files(contract));
    }

    static Contract contractOf(List<SourceFile> files) {
        Problems problems = new Problems();
        Contract parsed = TagParser.parse(files, problems);
        problems.throwIfAny();
        return ClientView.of(parsed);
    }

    /** A Kind frame's body after its number, for the checks' fake host. Nothing in it is quantized. */
    private static byte[] table(Kind kind) {
        WireWriter table = new WireWriter();
        table.int8(kind.family().number());
        table.string(kind.name());
        for (Property property : kind.properties()) {
            table.int32(property.id());
            table.string(property.name());
            table.int8(property.type().fixedSize() ? ValueForm.FIXED : ValueForm.VARIABLE);
            if (property.type().fixedSize()) {
                table.varint(property.type().minBytes());
            }
        }
        return table.toBytes();
    }

    /** Runs commands against a fake host, and gives the JSON that they report. */
    private List<String> replay(List<String> commands) throws Exception {
        Path file = Files.write(Files.createTempFile(work, "replay", ".txt"), commands);
        return check("replay", file.toString())
                .lines()
                .filter(line -> line.startsWith("{"))
                .toList();
    }

    private Generator generator() {
        return Generator.installed().get(language);
    }

    void generate(Contract from, Path folder) throws IOException {
        for (Map.Entry<String, String> file : generator().files(from).entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
    }

    String url(String scheme) {
        return scheme + "://localhost:" + host.port();
    }

    /** The first block of this language on a page of the manual, aimed at the test's host. */
    String example(String page) throws IOException {
        String text = Files.readString(ROOT.resolve("docs/reference/clients").resolve(page));
        return text.split("```" + language + "\n", -1)[1].split("```", -1)[0].replace("ws://localhost:7400", url("ws"));
    }

    private String check(List<List<String>> arguments) throws Exception {
        return check(arguments.stream().flatMap(List::stream).toArray(String[]::new));
    }

    String check(String... arguments) throws Exception {
        String output =
                run(Stream.concat(checks().stream(), Stream.of(arguments)).toList());
        assertThat(output).containsPattern("(?m)^finished$");
        return output;
    }

    /** Godot goes on after a script's error, and ends with status 0, so the output counts too. */
    String run(List<String> command) throws Exception {
        Path log = Files.createTempFile(work, "output", ".log");
        ProcessBuilder builder = new ProcessBuilder(command).directory(work.toFile());
        for (String home : List.of("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")) {
            builder.environment().put(home, work.resolve(".home").toString());
        }
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            boolean ended = process.waitFor(2, TimeUnit.MINUTES);
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            assertThat(ended
                            && process.exitValue() == 0
                            && !FAULT.matcher(output).find())
                    .withFailMessage("%s printed:%n%s", command, output)
                    .isTrue();
            return output;
        } finally {
            process.destroyForcibly();
        }
    }

    private void checkValues(List<Vector> vectors, String... url) throws Exception {
        Path file = Files.write(
                Files.createTempFile(work, "values", ".txt"),
                vectors.stream()
                        .map(vector -> vector.suffix() + " " + vector.hex())
                        .toList());
        String[] arguments = Stream.concat(Stream.of("values", file.toString()), Stream.of(url))
                .toArray(String[]::new);
        List<String> lines = check(arguments)
                .lines()
                .filter(line -> line.startsWith("value "))
                .toList();
        assertThat(lines).hasSameSizeAs(vectors);
        List<String> wrong = IntStream.range(0, lines.size())
                .filter(i -> !agrees(vectors.get(i), lines.get(i).split(" ", 3)))
                .mapToObj(i -> vectors.get(i) + " gave " + lines.get(i))
                .toList();
        assertThat(wrong).isEmpty();
    }

    private boolean agrees(Vector vector, String[] words) {
        if (!vector.accepted() || words[1].equals("refused")) {
            return !vector.accepted() && words[1].equals("refused");
        }
        boolean sameBytes = vector.type().equals("any")
                ? any(vector.hex()).equals(any(words[1]))
                : vector.hex().equals(words[1]);
        return sameBytes
                && (vector.means() == null
                        || meaning(vector).equals(EngineClientSuite::compare, Vectors.JSON.readTree(words[2])));
    }

    private static List<Object> any(String hex) {
        byte[] bytes = Vectors.HEX.parseHex(hex);
        return Collections.singletonList(AnyJson.FORMAT.read(bytes, 4, bytes.length - 4));
    }

    /** The checks print an enum's number, where a vector has its name. */
    private JsonNode meaning(Vector vector) {
        String json = vector.means();
        Set<Type> used = TypeGraph.reachable(List.of(vector.typeIn(contract)));
        for (EnumType type : contract.enums().stream().filter(used::contains).toList()) {
            for (Map.Entry<String, Long> member : type.members().entrySet()) {
                String name = '"' + member.getKey() + '"';
                json = json.replace(name + ":", "\"" + member.getValue() + "\":")
                        .replace(name, member.getValue().toString());
            }
        }
        return Vectors.JSON.readTree(json);
    }

    static int compare(JsonNode expected, JsonNode actual) {
        boolean floats = expected.isNumber() && actual.isFloatingPointNumber();
        return (floats ? expected.doubleValue() == actual.doubleValue() : expected.equals(actual)) ? 0 : 1;
    }
}
