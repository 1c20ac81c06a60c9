package dev.stemcall.integration.web;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static dev.stemcall.integration.kit.Project.SAMPLE;
import static dev.stemcall.integration.kit.Project.SCENARIO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.cli.serve.EditorTypes;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.source.ScriptFolder;
import dev.stemcall.integration.kit.Certificate;
import dev.stemcall.integration.kit.Commands;
import dev.stemcall.integration.kit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What {@code stemcall generate ts} writes, under tsc and in Node. */
class NodeClientTest {

    @AutoClose
    private final Project project = new Project();

    private final Path folder = project.folder();

    private Node nodeWithClientOf(Path scripts) throws Exception {
        Node node = new Node(folder).with("STEMCALL_CLIENT", folder);
        assertThat(stemcall("generate", "ts", scripts, "--out", folder).status())
                .isZero();
        Files.writeString(folder.resolve("package.json"), "{\"type\": \"module\"}");
        return node;
    }

    @Test
    void valuesFollowTheWireVectors() throws Exception {
        nodeWithClientOf(SCENARIO).test("values.test.js");
    }

    @Test
    void aScriptedHostMeetsTheWholeProtocol() throws Exception {
        Node node = nodeWithClientOf(SCENARIO);
        node.test("protocol.test.js");
        node.test("world-frames.test.js");
        node.test("realtime.test.js");
        node.test("reconnect.test.js");
    }

    @Test
    void theScenarioAndTheManualPlayAgainstARealHost() throws Exception {
        Node node = nodeWithClientOf(SCENARIO);
        node.withHost(project.command("run", SCENARIO.toString(), "--port", "0").port());
        node.test("scenario.test.js");
        node.test("manual.test.js");
    }

    @Test
    void tlsChecksTheCertificateAndItsName() throws Exception {
        Path certificate = Certificate.install(project);
        Node node = nodeWithClientOf(SCENARIO).withHost(project.serve(SCENARIO).port());
        node.with("NODE_EXTRA_CA_CERTS", "").test("tls.test.js");
        node.with("NODE_EXTRA_CA_CERTS", certificate).test("tls.test.js");
    }

    @Test
    void rightUsesCompileAndWrongOnesDoNot() throws Exception {
        nodeWithClientOf(SCENARIO).typeCheck(Node.TESTS.resolve("usage.ts"));
    }

    @Test
    void namesThatAreTakenStillCompile() throws Exception {
        Path names = Node.TESTS.resolve("names");
        nodeWithClientOf(names).typeCheck(names.resolve("usage.ts"));
    }

    @Test
    void theSamplesPageFitsItsContract() throws Exception {
        Node.copy(SAMPLE.resolve("shared"), folder.resolve("shared"));
        nodeWithClientOf(SAMPLE).typeCheck(SAMPLE.resolve("public"));
    }

    @Test
    void aNewTypeScriptProjectAndTheManualsExamplePassAStrictCheck() throws Exception {
        assertThat(Commands.stemcall("init", folder, "--lang", "ts").status()).isZero();
        project.install("zod").writeExamples("reference/javascript.md");
        assertThat(project.command("types").status()).isZero();
        new Node(folder).typeCheckProject(folder.resolve("tsconfig.json"));
    }

    @Test
    void theSamplesScriptsFitTheirEditorTypes() throws Exception {
        Node.copy(SAMPLE, project.scripts());
        EditorTypes.of(folder)
                .update(() -> ScriptFolder.read(SAMPLE, name -> name.matches(".*\\.(js|groovy)"), new Problems()));
        Path configuration = Project.ROOT.resolve("cli/src/main/resources/dev/stemcall/cli/init/js/jsconfig.json");
        new Node(folder).typeCheckProject(Files.copy(configuration, folder.resolve("jsconfig.json")));
    }
}
