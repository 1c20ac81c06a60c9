package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.Code;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** What values look like in a script, and what a script may send. */
class ValuesTest extends OnBothBackends {
    @Test
    void sixtyFourBitArithmeticIsExact() {
        TestPlayer ann = host().connect();
        for (long n : List.of(342161316540874753L, (1L << 53) + 1, Long.MIN_VALUE, Long.MAX_VALUE - 1)) {
            assertThat(ann.request("NextSigned", n)).isEqualTo(n + 1);
        }
        for (BigInteger n :
                List.of(BigInteger.ZERO, BigInteger.valueOf(Long.MAX_VALUE), new BigInteger("18446744073709551614"))) {
            assertThat(ann.request("NextUnsigned", n)).isEqualTo(n.add(BigInteger.ONE));
        }
    }

    @Test
    void argumentsArriveAsTheLanguagesOwnValues() {
        Map<String, Integer> counts = new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3)).reversed();
        Object described = host().connect()
                .request("Describe", 4294967295L, "Blue", Map.of("x", -1, "side", "Red"), new byte[3], counts, null);
        assertThat(described).isEqualTo("4294967296 Blue -1 Red 3 cba null");
    }

    @Test
    void halfAnEmojiArrivesAsTheReplacementCharacter() {
        TestPlayer ann = host().connect();
        TestPlayer bob = host().connect();
        ann.request("HalfAnEmoji");
        assertThat(ann.calls()).containsExactly("Text(a\ufffd)");
        assertThat(bob.calls()).containsExactly("Text(a\ufffd)");
    }

    @Test
    void sendingIsForgivingWhereNothingIsLost() {
        TestPlayer ann = host().connect();
        ann.request("Loosely");
        assertThat(ann.calls()).containsExactly("Loose({a=1}, 5, Cell{x=1, side=Red}, 0.33333334, n1)");
    }

    @Test
    void aFieldThatIsLeftOutTakesItsDefault() {
        assertThat((List<?>) host().connect().request("Defaults"))
                .map(Object::toString)
                .containsExactly(
                        "Kit{side=Blue, first=Item{name=stick, level=1, marks=[new]}}",
                        "Kit{side=Red, first=Item{name=axe, level=1, marks=[new]}}",
                        "Kit{side=Blue, first=Item{name=bow, level=1, marks=[]}}");
    }

    @Test
    void aWrongArgumentThrowsWithItsNameAndSendsNothing() {
        TestPlayer ann = host().connect();
        List<?> messages = (List<?>) ann.request("Mistakes");
        List<String> named = List.of(
                "words",
                "MaxBytes",
                "words",
                "little",
                "little",
                "little",
                "numbers",
                "numbers",
                "side",
                "side",
                "Small",
                "Undeclared");
        assertThat(messages)
                .zipSatisfy(
                        named, (message, name) -> assertThat((String) message).contains(name));
        assertThat(ann.calls()).isEmpty();
    }

    @Test
    void anAnswerOfTheWrongTypeIsAScriptError() {
        assertFails(Code.SCRIPT_ERROR, () -> host().connect().request("WrongAnswer"));
        assertThat(log.await("WrongAnswer")).contains(language.file("Values") + ":", "int32");
    }

    @Test
    void anHstringIsKnownOnceAScriptHasInternedOrSentIt() {
        TestPlayer ann = host().connect();
        assertFails(Code.MALFORMED, () -> ann.request("Echo", "interned"));
        ann.request("Intern", "interned");
        assertThat(ann.request("Echo", "interned")).isEqualTo("interned");
        assertThat(ann.request("Coin", "sent")).isEqualTo("sent");
        assertThat(host().connect().request("Echo", "sent")).isEqualTo("sent");
    }
}
