package dev.stemcall.host.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.UnsupportedValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StoredValuesTest {
    private static Object roundTrip(Object value) {
        return StoredValues.decode(StoredValues.encode(value));
    }

    private static PlainObject item() {
        PlainObject item = new PlainObject("Item");
        item.put("n", List.of(true, 7, 1.5, 2L, BigInteger.valueOf(255), "é", Map.of(1, false)));
        return item;
    }

    @Test
    void theFormatIsFixed() {
        assertThat(HexFormat.of().formatHex(StoredValues.encode(item())))
                .isEqualTo("01" + "0b040000004974656d01000000" + "010000006e" + "0907000000" + "02" + "0307000000"
                        + "04000000000000f83f" + "050200000000000000" + "060200000000ff" + "0702000000c3a9"
                        + "0a01000000030100000001");
    }

    @Test
    void valuesComeBackWithTheirTypes() {
        for (Object value : List.of(
                Integer.MIN_VALUE,
                -0.0,
                342161316540874753L,
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                BigInteger.TWO.pow(64).subtract(BigInteger.ONE),
                "",
                "a\0😀",
                new byte[] {0, -1},
                Arrays.asList(null, List.of()),
                item())) {
            assertThat(roundTrip(value)).isEqualTo(value);
        }
        assertThat(((PlainObject) roundTrip(item())).recordName()).isEqualTo("Item");
    }

    @Test
    void aMapKeepsItsOrderAndIsNoObject() {
        Map<Object, Object> map = new LinkedHashMap<>();
        List.of("b", 2L, "a", true).forEach(key -> map.put(key, null));
        assertThat(roundTrip(map)).isNotInstanceOf(PlainObject.class).hasToString(map.toString());
    }

    @Test
    void nearRelativesAreConverted() {
        assertThat(roundTrip(List.of(0.5f, new BigDecimal("1.5"), (short) 3, CharBuffer.wrap("x\ud83d"), Code.TIMEOUT)))
                .isEqualTo(List.of(0.5, 1.5, 3, "x\ufffd", "TIMEOUT"));
        assertThat(((PlainObject) roundTrip(new RecordValue(RecordType.VECTOR2, 1f, 2f))).recordName())
                .isEqualTo("Vector2");
    }

    @Test
    void whatCannotComeBackWholeIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> StoredValues.encode(Map.of("a", List.of(1, new UnsupportedValue("a function")))))
                .hasMessage("[a][1]: expected a value that a declared type can hold, got a function");
        for (Object value : List.of(
                Double.NaN, Set.of(1), Map.of(List.of(), 1), Map.of("k", 1, CharBuffer.wrap("k"), 2), new Object())) {
            assertThatThrownBy(() -> StoredValues.encode(value)).isInstanceOf(BadValue.class);
        }
    }

    @Test
    void sizeAndNestingAreLimited() {
        assertThat(StoredValues.encode(new byte[StorageLimits.MAX_VALUE_BYTES - 6]))
                .hasSize(StorageLimits.MAX_VALUE_BYTES);
        assertThatThrownBy(() -> StoredValues.encode(new byte[StorageLimits.MAX_VALUE_BYTES - 5]))
                .hasMessageContaining("over 4194304 bytes");
        Object deepest = 1;
        Object doubling = 1;
        for (int i = 0; i < StorageLimits.MAX_DEPTH; i++) {
            deepest = List.of(deepest);
            doubling = List.of(doubling, doubling);
        }
        assertThat(roundTrip(deepest)).isEqualTo(deepest);
        Object tooDeep = List.of(deepest);
        Object vast = doubling;
        assertThatThrownBy(() -> StoredValues.encode(tooDeep)).hasMessageContaining("nested over 256");
        assertThatThrownBy(() -> StoredValues.encode(vast)).hasMessageContaining("over 4194304 bytes");
    }

    @Test
    void damagedOrLaterBytesAreAFailure() {
        byte[] whole = StoredValues.encode(item());
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> StoredValues.decode(cut)).isInstanceOf(Failure.class);
        }
        assertThatThrownBy(() -> StoredValues.decode(new byte[] {2, 0})).hasMessageContaining("format 2");
    }
}
