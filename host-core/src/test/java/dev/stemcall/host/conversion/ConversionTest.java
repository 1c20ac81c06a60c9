package dev.stemcall.host.conversion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.tags.Declaration;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.wire.BadValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {
    private static final List<String> TYPES = List.of(
            "Enum Side(Red = 1, Blue = 2)",
            "Enum Team(Green = 1, Blue = 7)",
            "RefType Item(string name, int32 level)",
            "RefType Richer(int64 level, bool bound = true, string name, Team team, Item? inner)",
            "RefType Poorer(string name)");

    /** A value is written as a type and an initial value, with {@code P} between them. */
    private static Property declared(String value) {
        return Declaration.parse(Stream.concat(TYPES.stream(), Stream.of("Property Player " + value))
                        .map(tag -> new Declaration(tag, "Game.js"))
                        .toList())
                .properties()
                .getFirst();
    }

    private static List<Object> liveAndSaved(String value) {
        Object live = declared(value).startValue();
        return Arrays.asList(live, StoredValues.decode(StoredValues.encode(live)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            int32 P = 255                  # uint8 P = 255
            int8 P = 7                     # uint32 P = 7
            uint64 P = 7                   # ident P = 7
            int32 P = 16777216             # float32 P = 16777216
            float32 P = 0.1                # float64 P = 0.10000000149011612
            float64 P = 0.5                # float32 P = 0.5
            float64 P = 1e19               # uint64 P = 10000000000000000000
            int32 P = 3                    # int32? P = 3
            int32? P = 3                   # int32 P = 3
            string? P                      # any P
            Side P = Blue                  # Team P = Blue
            Side P = Red                   # hstring P = "Red"
            uint8[] P = [200]              # int16[] P = [200]
            int16[] P = [200]              # uint8[] P = [200]
            int8=>Side P = {"1": Blue}     # int64=>Team P = {"1": Blue}
            Vector2 P = {x: 1, y: 2}       # Vector3 P = {x: 1, y: 2, z: 0}
            Item P = {name: "a", level: 2} # Richer P = {name: "a", level: 2, bound: true, team: Green}
            Item P = {name: "a", level: 2} # any P = {name: "a", level: 2}
            any P = {name: "a", level: 2}  # Item P = {name: "a", level: 2}
            any P = {"5": [true]}          # int32=>bool[] P = {"5": [true]}
            """)
    void convertsWhatFits(String old, String expected) {
        Property now = declared(expected);
        assertThat(liveAndSaved(old))
                .allSatisfy(value ->
                        assertThat(Conversion.convert(value, now.type())).isEqualTo(now.startValue()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            int32 P = 256                      # uint8 P         # outside the range of uint8
            int32 P = -1                       # ident P         # outside the range of ident
            int32 P = 16777217                 # float32 P       # can't hold 16777217 exactly
            int64 P = 9007199254740993         # float64 P       # can't hold 9007199254740993 exactly
            float64 P = 0.1                    # float32 P       # can't hold 0.1 exactly
            float64 P = 1e300                  # float32 P       # a finite float32
            float32 P = 1.5                    # int32 P         # a whole number
            int32 P = 1                        # bool P          # expected bool, got 1
            int32 P = 1                        # string P        # expected a string, got 1
            int32 P = 1                        # Side P          # expected a member of Side
            int32 P = 1                        # int32[] P       # expected int32[], got 1
            int32? P                           # int32 P         # expected int32, got null
            string=>Side P = {a: Blue, b: Red} # string=>Team P  # [b]: expected a member of Team
            Item[] P = [{name: "a", level: 0}] # Poorer[] P      # [0]: Poorer has no field level
            any P = {level: "high"}            # Item P          # .level: expected int32, got a string
            """)
    void namesThePartThatDoesNotFit(String old, String now, String message) {
        assertThat(liveAndSaved(old))
                .allSatisfy(value -> assertThatThrownBy(
                                () -> Conversion.convert(value, declared(now).type()))
                        .isInstanceOf(BadValue.class)
                        .hasMessageContaining(message));
    }
}
