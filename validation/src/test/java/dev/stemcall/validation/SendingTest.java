package dev.stemcall.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.UnsupportedValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the encoder forgives and what it refuses, with the real rules for {@code any}. */
class SendingTest {
    private final Codec codec = new Codec("""
            ///@ Enum Unit(SECONDS = 7)
            ///@ RefType Item(int8[] tags, Item? inner)
            """);

    private static PlainObject object(Map<String, ?> fields) {
        PlainObject object = new PlainObject();
        object.putAll(fields);
        return object;
    }

    private static Object nested(int depth, UnaryOperator<Object> wrap, Object innermost) {
        return depth == 1 ? innermost : wrap.apply(nested(depth - 1, wrap, innermost));
    }

    static Stream<Arguments> forgiven() {
        return Stream.of(
                arguments("int64", 0x1p53 - 1, "ffffffffffff1f00"),
                arguments("uint8", new BigDecimal("2.00"), "02"),
                arguments("int16", BigInteger.valueOf(-2), "feff"),
                arguments("float32", 0.1, "cdcccc3d"),
                arguments("string", CharBuffer.wrap("a\ud83d"), "0400000061efbfbd"),
                arguments("Unit", TimeUnit.SECONDS, "07"),
                arguments("int8[]", new int[] {1, -1}, "0200000001ff"),
                arguments("int8[]", new byte[] {-1}, "01000000ff"),
                arguments("int16[]", new byte[] {-1}, "01000000ff00"),
                arguments("uint8[]", Set.of(255), "01000000ff"),
                arguments("int8=>bool", object(Map.of("-1", true)), "01000000ff01"),
                arguments("Item", Map.of("tags", List.of()), "0000000000"));
    }

    @ParameterizedTest
    @MethodSource("forgiven")
    void convertsWhereNothingIsLost(String type, Object value, String hex) {
        assertThat(HexFormat.of().formatHex(codec.encode(codec.parameter(type), 0, value)))
                .isEqualTo(hex);
    }

    static Stream<Arguments> refused() {
        Map<String, ?> leaf = Map.of("tags", List.of());
        return Stream.of(
                arguments("bool", 1, "v: expected bool, got 1"),
                arguments("int32", null, "v: expected int32, got null"),
                arguments("int32", "1", "v: expected int32, got a string"),
                arguments("int32", 1.5, "expected a whole number"),
                arguments("int32", Double.NaN, "expected a whole number"),
                arguments("string?", new UnsupportedValue("undefined"), "got undefined"),
                arguments("uint8", 256, "outside the range of uint8, 0 to 255"),
                arguments("uint64", -1L, "0 to 18446744073709551615"),
                arguments("uint64", BigInteger.ONE.shiftLeft(64), "outside the range"),
                arguments("int64", BigInteger.ONE.shiftLeft(63), "outside the range"),
                arguments("int64", 0x1p53, "too large to be an exact int64"),
                arguments("ident", 1L << 53, "outside the range of ident"),
                arguments("float32", 1e39, "a finite float32"),
                arguments("string", "a\0", "can't hold NUL"),
                arguments("Unit", "DAYS", "a member of Unit [SECONDS], got \"DAYS\""),
                arguments("int8[]", "ab", "expected int8[], got a string"),
                arguments("int8[][]", List.of(List.of(1, 2, 3)), "v[0]: a collection of 3 is over MaxCollectionSize 2"),
                arguments("int8=>bool", Map.of(1, true, 1L, true), "two keys are the same int8"),
                arguments("Item", Map.of(), "Item is missing the field tags"),
                arguments("Item", Map.of("tags", List.of(), "extra", 1), "Item has no field extra"),
                arguments("Item[]", List.of(Map.of("tags", List.of(1, 128))), "v[0].tags[1]: 128 is outside"),
                arguments("Item", nested(33, inner -> Map.of("tags", List.of(), "inner", inner), leaf), "over 32 deep"),
                arguments("any", nested(33, inner -> List.of(inner), List.of()), "over 32 deep"),
                arguments("any", Map.of("a", List.of(Double.NaN)), "v.a[0]: expected a finite number"),
                arguments("any", (1L << 53) + 1, "a double holds exactly"),
                arguments("any", new byte[1], "got bytes"));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void namesTheArgumentAndTheRule(String type, Object value, String message) {
        assertThatThrownBy(() -> codec.encode(codec.parameter(type), 2, new Object[] {value}))
                .isInstanceOf(BadValue.class)
                .hasMessageStartingWith("argument v")
                .hasMessageContaining(message);
    }

    @Test
    void countsTheArguments() {
        assertThatThrownBy(() -> codec.encode(codec.parameter("bool"), 0, true, true))
                .hasMessageContaining("(bool v), got 2");
    }

    @Test
    void jsonHasOneSpelling() {
        assertThat(AnyJson.FORMAT.write(Map.of("b", List.of(1.0, 2L, 2.5f, 1e21), "a", "😀")))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("{\"a\":\"😀\",\"b\":[1,2,2.5,1e21]}");
    }

    @Test
    void jsonThatCanBeSentCanBeReceived() {
        List<Field> parameter = codec.parameter("any");
        for (Object value :
                List.of(Map.of("k".repeat(100_000), true), nested(32, inner -> List.of(inner), List.of()))) {
            assertThat(codec.receive(parameter, 0, codec.encode(parameter, 0, value))[0])
                    .isEqualTo(value);
        }
    }
}
