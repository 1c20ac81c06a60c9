package dev.stemcall.contract.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.stemcall.contract.Tags;
import dev.stemcall.contract.diff.ContractDiff;
import dev.stemcall.contract.metadata.BakedSide;
import dev.stemcall.contract.metadata.Metadata;
import dev.stemcall.contract.metadata.MetadataFormat;
import dev.stemcall.contract.model.Contract;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CatalogTest {
    private final Contract contract = Tags.parse(Tags.EVERYTHING);
    private final Metadata server = Tags.bake(BakedSide.SERVER, contract);
    private final Metadata client = Tags.bake(BakedSide.CLIENT, contract);
    private final Map<String, String> files =
            Catalog.of(List.of(server, client), false).files();
    private final String json = files.get(Catalog.JSON_FILE);

    @Test
    void listsEachCallWithBothSides() throws NoSuchAlgorithmException {
        JsonNode root = JsonMapper.shared().readTree(json);
        assertThat(root.get("calls").valueStream().map(call -> call.get("id").asString()))
                .startsWith("script.remote-call.server.Keep", "script.remote-call.server.Knock")
                .endsWith("script.remote-call.node.Audit", "script.remote-call.all.Reset");
        assertThat(root.at("/calls/0").toString())
                .contains("\"status\":\"project-owned\"", "\"maxBytes\":256,\"maxCollectionSize\":8")
                .contains(
                        "\"source\":\"Game.js\",\"backend\":\"JavaScript\"", "{\"server\":\"In\",\"client\":\"Out\"}");
        assertThat(root.at("/calls/3/handlers/client").asString()).isEqualTo("Chat(...)");
        assertThat(root.at("/inputs/1/sha256").asString())
                .isEqualTo(HexFormat.of()
                        .formatHex(MessageDigest.getInstance("SHA-256").digest(MetadataFormat.encode(client))));
        assertThat(files.get(Catalog.MARKDOWN_FILE))
                .contains(
                        "| Server | `Keep(Item item)` | 256 | 8 |\n| Server | `Knock(uint8[] code) -> Cell?` | none | none |")
                .contains("- `Struct Cell(int16 x, Vector2 at, Faction side)`")
                .contains("## Services", "- `Http GET /scores/:board Scores MaxBytes 65536 MaxRate 20` in `Game.js`")
                .doesNotContain("Unpaired");
    }

    @Test
    void theOrderOfInputsChangesNothing() {
        assertThat(Catalog.of(List.of(client, server), false).files()).isEqualTo(files);
    }

    @Test
    void givesBackItsContractEvenAfterAWindowsEditor() {
        byte[] saved = ("\uFEFF" + json.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8);
        assertThat(ContractDiff.between(contract, CatalogJson.read(saved))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "'\"version\": 2', '\"version\": 7', has version 7",
        "stemcall-catalog, other, not a Stemcall catalog",
        "'\"calls\": [', '\"calls\": ', not a Stemcall catalog",
        "Struct Cell, Strict Cell, bad declaration"
    })
    void refusesOtherJson(String from, String to, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CatalogJson.read(json.replace(from, to).getBytes(StandardCharsets.UTF_8)))
                .withMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"MaxBytes 256, MaxBytes 255", "Blue = 200, Blue = 201", "string text, string? text", "Confirm, Ask"})
    void refusesSidesThatDisagree(String from, String to) {
        Metadata stale = Tags.bake(BakedSide.CLIENT, Tags.parse(Tags.EVERYTHING.replace(from, to)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Catalog.of(List.of(server, stale), true))
                .withMessageContainingAll("disagree", from, to);
    }

    @Test
    void needsEachSideOnceUnlessUnpairedIsAllowed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Catalog.of(List.of(server, server), true))
                .withMessageContaining("given twice");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Catalog.of(List.of(server), false))
                .withMessageContaining("client's metadata is missing");
        Map<String, String> alone = Catalog.of(List.of(client), true).files();
        assertThat(alone.get(Catalog.JSON_FILE)).contains("\"paired\": false");
        assertThat(alone.get(Catalog.MARKDOWN_FILE)).contains("Unpaired");
    }

    @Test
    void usersTextStaysInsideItsCodeSpan() {
        Contract odd =
                Tags.parse(Tags.file("a`\n# <b>.js", "HString \"`` <script> {{x}}\"\nRemoteCall Server __Go__()"));
        assertThat(Catalog.of(List.of(Tags.bake(BakedSide.SERVER, odd)), true)
                        .files()
                        .get(Catalog.MARKDOWN_FILE))
                .contains("`` a` # <b>.js ``", "```` HString \"`` <script> {{x}}\" ````", "## Server `__Go__`");
    }
}
