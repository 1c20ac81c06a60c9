package dev.stemcall.integration.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.tags.Declaration;
import dev.stemcall.host.conversion.Conversion;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Decoder;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedValuesTest {
    private static final HStrings EVERY_HASH = new HStrings() {
        @Override
        public String text(long hash) {
            return "text " + hash;
        }

        @Override
        public long sending(String text) {
            return Text.hash(text);
        }
    };

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void valuesOfRandomTypesAreTheSameAfterSavingAndConverting(long seed) {
        Decoder decoder = new Decoder(EVERY_HASH, AnyJson.FORMAT);
        for (int i = 0; i < 60; i++) {
            RandomTypes random = new RandomTypes(seed * 1000 + i);
            RandomTypes.Drawn drawn = random.type(3);
            Contract contract = Declaration.parse(
                    Stream.concat(random.tags().stream(), Stream.of("Property Player " + drawn.spelling() + " P"))
                            .map(tag -> new Declaration(tag, "Game.js"))
                            .toList());
            Type type = contract.properties().getFirst().type();
            for (int round = 0; round < 10; round++) {
                Object value = decoder.value(type, new WireReader(drawn.payload()), 0);
                Object saved = StoredValues.decode(StoredValues.encode(value));
                assertThat(exactly(Conversion.convert(saved, type)))
                        .as(drawn.spelling())
                        .isEqualTo(exactly(value));
                assertThat(exactly(Conversion.convert(value, type)))
                        .as(drawn.spelling())
                        .isEqualTo(exactly(value));
            }
        }
    }

    /** A form whose equality sees classes, the order of keys and the contents of byte arrays. */
    private static Object exactly(Object value) {
        return switch (value) {
            case null -> "null";
            case RecordValue record -> List.of(record.type(), exactly(Arrays.asList(record.values())));
            case List<?> list -> list.stream().map(SavedValuesTest::exactly).toList();
            case Map<?, ?> map ->
                List.of(
                        map.getClass(),
                        map.entrySet().stream()
                                .map(pair -> List.of(pair.getKey(), exactly(pair.getValue())))
                                .toList());
            case byte[] bytes -> ByteBuffer.wrap(bytes);
            default -> List.of(value.getClass(), value);
        };
    }
}
