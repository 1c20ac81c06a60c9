package dev.stemcall.contract.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.stemcall.contract.Tags;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.wire.RecordType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class ContractJsonTest {
    private final String json = ContractJson.write(Tags.parse(Tags.EVERYTHING));

    @Test
    void hasTheFormThatTheProtocolShows() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("stemcall.root"), "docs/reference/protocol.md"));
        int start = manual.indexOf("```json") + "```json".length();
        String example = manual.substring(start, manual.indexOf("```", start));
        assertThat(JsonMapper.shared().readTree(ContractJson.write(ContractJson.read(example))))
                .isEqualTo(JsonMapper.shared().readTree(example));
    }

    @Test
    void showsNothingThatIsTheServersAlone() {
        assertThat(json)
                .contains("Gold", "Reset", "Wide", "Vector2")
                .doesNotContain("Audit", "Books", "Ledger", "Tick", "Game.js", "Vector3")
                .doesNotContain("Rating", "Ranked", "hooks", "Wins");
    }

    @Test
    void showsInputsHistoryAndDefaults() {
        assertThat(json)
                .contains(
                        "\"input\":30",
                        "\"historyMs\":500",
                        "\"type\":\"Faction\",\"default\":\"Red\"",
                        "\"default\":{\"x\":0.1,\"y\":-0.0015,\"big\":\"18446744073709551615\"}");
    }

    @Test
    void readsBackWhatItWrote() {
        Contract read = ContractJson.read(json);
        assertThat(ContractJson.write(read)).isEqualTo(json);
        assertThat(read.records()).extracting(RecordType::name).containsExactly("Cell", "Item", "Pack", "Spot");
        assertThat(read.records().get(0).fields().get(1).type()).isSameAs(RecordType.VECTOR2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            "version":2          # "version":3      # has version 3
            {"version"           # <html>           # not a Stemcall contract
            "default":"Red"      # "default":7      # bad default for Pack.side
            "hstrings"           # "other"          # hstrings
            {"nullable":"Item"}  # "Item"           # Item contains itself
            "type":"int16"       # "type":"short"   # unknown type "short"
            "type":"int16"       # "type":"string"  # Cell has no fixed size
            "name":"Keep"        # "name":"Kept"    # doesn't match its signature
            "target":"All"       # "target":"Moon"  # Moon is not one of
            """)
    void refusesAnUnsoundContract(String from, String to, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ContractJson.read(json.replace(from, to)))
                .withMessageContaining(message);
    }
}
