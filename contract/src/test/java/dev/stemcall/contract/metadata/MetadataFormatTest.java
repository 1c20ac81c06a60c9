package dev.stemcall.contract.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.stemcall.contract.Tags;
import dev.stemcall.contract.diff.ContractDiff;
import dev.stemcall.contract.model.Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MetadataFormatTest {
    private static byte[] baked(BakedSide side, String tags) {
        return MetadataFormat.encode(Tags.bake(side, Tags.parse(tags)));
    }

    @Test
    void theServersFileHoldsTheWholeContract() {
        Metadata read = MetadataFormat.decode(baked(BakedSide.SERVER, Tags.EVERYTHING));
        assertThat(ContractDiff.between(Tags.parse(Tags.EVERYTHING), read.contract()))
                .isEmpty();
        assertThat(read.contract().calls())
                .allMatch(call -> call.origin().file().equals("Game.js"));
        assertThat(read.binding(read.contract().call(Target.SERVER, "Keep").orElseThrow()))
                .isEqualTo(new Binding("JavaScript", Map.of("server", "Keep(...)")));
    }

    @Test
    void theClientsFileHoldsNothingOfTheServersOwn() {
        assertThat(new String(baked(BakedSide.CLIENT, Tags.EVERYTHING), StandardCharsets.ISO_8859_1))
                .contains("Chat(...)", "Game.js", "MaxBytes 256 MaxCollectionSize 8")
                .doesNotContain("Audit", "Ledger", "Tick", "Keep(...)", "Ranked", "hooks", "Wins", "Persist");
    }

    @Test
    void eachSideHasItsDirection() {
        assertThat(Tags.parse(Tags.BASICS).calls())
                .filteredOn(call -> call.target() != Target.NODE)
                .extracting(call -> BakedSide.SERVER.direction(call) + "/" + BakedSide.CLIENT.direction(call))
                .containsExactly("In/Out", "In/Out", "Out/In", "InOut/InOut", "InOut/In");
    }

    @ParameterizedTest
    @EnumSource
    void theOrderOfTagsChangesNoByte(BakedSide side) {
        List<String> lines = new ArrayList<>(Tags.EVERYTHING.lines().toList());
        Collections.shuffle(lines, new Random(1));
        byte[] bytes = baked(side, Tags.EVERYTHING);
        assertThat(baked(side, String.join("\n", lines))).isEqualTo(bytes);
        assertThat(MetadataFormat.decode(bytes).side()).isEqualTo(side);
    }

    @Test
    void refusesEveryPrefixAndEveryChangedByte() {
        byte[] bytes = baked(BakedSide.SERVER, Tags.EVERYTHING);
        for (int at = 0; at < bytes.length; at++) {
            byte[] prefix = Arrays.copyOf(bytes, at);
            byte[] changed = bytes.clone();
            changed[at] ^= 1;
            assertThatIllegalArgumentException().isThrownBy(() -> MetadataFormat.decode(prefix));
            assertThatIllegalArgumentException().isThrownBy(() -> MetadataFormat.decode(changed));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            STEMMETA\2          # STEMMETA\3          # has version 3
            InOut               # InOuT               # not in the form
            Game.js             # Game.jÿ             # not in the form
            MaxCollectionSize 8 # //xCollectionSize 8 # not in the form
            Keep(Item           # Kept(Item           # doesn't match its signature
            Keep(Item           # Keep(Itex           # unknown type Itex
            """, ignoreLeadingAndTrailingWhitespace = false)
    void refusesBadContentUnderAGoodChecksum(String from, String to, String message) {
        byte[] bytes = new String(baked(BakedSide.SERVER, Tags.EVERYTHING), StandardCharsets.ISO_8859_1)
                .replace(from.strip(), to.strip())
                .getBytes(StandardCharsets.ISO_8859_1);
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, bytes.length - 4);
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(bytes.length - 4, (int) crc.getValue());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MetadataFormat.decode(bytes))
                .withMessageContaining(message.strip());
    }
}
