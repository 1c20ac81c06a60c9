package dev.stemcall.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VarintTest {
    @ParameterizedTest
    @CsvSource({"0, 00", "127, 7f", "128, 8001", "300, ac02", "9007199254740991, ffffffffffffff0f"})
    void isUnsignedLeb128(long value, String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        assertThat(new WireWriter().varint(value).toBytes()).isEqualTo(bytes);
        WireReader in = new WireReader(bytes);
        assertThat(in.varint()).isEqualTo(value);
        assertThat(in.remaining()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "80", "8080808080808010", "808080808080808000"})
    void oneThatIsCutShortOrTooLargeIsMalformed(String hex) {
        assertThatThrownBy(new WireReader(HexFormat.of().parseHex(hex))::varint)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(Code.MALFORMED));
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 1L << 53})
    void isNeverWrittenOutOfRange(long value) {
        assertThatIllegalArgumentException().isThrownBy(() -> new WireWriter().varint(value));
    }
}
