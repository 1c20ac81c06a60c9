package dev.stemcall.integration.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReadmeTest {
    private static final String GUEST = "a guest's lasting token";
    private static final List<String> ITEMS = List.of("Sword", "Shield", "Potion");

    @AutoClose
    private final Project project = new Project().writeExamples("../README.md");

    @Test
    void itsShopUndoesARefusedPurchaseAndKeepsTheRestOverARestart() {
        try (TestHost host = project.start();
                TestPlayer ann = host.connect(GUEST)) {
            ITEMS.forEach(item -> ann.request("Buy", item));
            assertThatThrownBy(() -> ann.request("Buy", "Crown")).hasMessage("Refused: Not enough gold.");
        }
        TestPlayer ann = project.start().connect(GUEST);
        assertThat(ann.get("Gold")).isEqualTo(0);
        assertThat(ann.get("Bag")).isEqualTo(ITEMS);
    }
}
