package dev.stemcall.host.console;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.stemcall.contract.value.ValueWriter;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.wire.Failure;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A value on its way between a node and the page. A node handles only its compact form, that of {@link StoredValues}.
 *
 * @param stored empty for null
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
record Value(byte[] stored) {
    static Value of(@Nullable Object value) {
        return ofStored(StoredValues.encode(value));
    }

    static Value ofStored(byte @Nullable [] stored) {
        return new Value(stored == null ? new byte[0] : stored);
    }

    @Nullable
    Object decode() {
        return StoredValues.decode(stored.length == 0 ? null : stored);
    }

    /** Tells whether a value is still the one that the page showed. Never 0. */
    int checksum() {
        CRC32 crc = new CRC32();
        crc.update(stored);
        return (int) crc.getValue() | 1;
    }

    /** For people and other programs. It is exact, but doesn't say the types. */
    JsonNode plainJson() {
        return ValueWriter.json(decode());
    }

    @JsonValue
    JsonNode json() {
        try {
            return ValueJson.write(decode());
        } catch (Failure damaged) {
            return ValueJson.write(Map.of("unreadable", damaged.reason()));
        }
    }
}
