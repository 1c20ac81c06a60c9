package dev.stemcall.integration.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.OnBothBackends;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The derived bindings, and the direct paths for lists and records. */
class ApiTest extends OnBothBackends {
    @Test
    void eachListThatAScriptGetsIsItsOwnToChange() {
        assertThat(host().connect().request("ChangeLists")).isEqualTo("321,321,23,12,1231,113, 123 3");
    }

    @Test
    void aListCanBeIndexedThroughItsProperty() {
        assertThat(host().connect().request("IndexList", 300)).isEqualTo(300 * 301 / 2);
    }

    @Test
    void aRecordOfNumbersIsCopiedInAndComesOutFrozen() {
        assertThat(host().connect().request("Records")).isEqualTo("null -3 true true 4000000000 true 2.5 true");
    }

    @Test
    void recordsAndObjectsOfTheApiKeepTheirIdentity() {
        assertThat(host().connect().request("Objects")).isEqualTo("objects/a 2 true true server");
    }

    @Test
    void aDeclaredNameHidesABuiltInOneOnlyForItsKind() {
        assertThat(host().connect().request("Hidden")).isEqualTo("owls 3 true true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tooLarge   | x: expected a finite float32
            outOfRange | step: 40000 is outside the range of int16
            fraction   | expected a whole number for int32, got 1.5
            extraField | Vector2 has no field z
            wrongField | Vector2 is missing the field y
            element    | Host.to[1]: expected a player, an area or an entity, got a string
            nullName   | Host.area, argument name: expected a string, got null
            otherSide  | Entity.ServerCall exists only on the client side
            """)
    void aMisuseIsNamedAndChangesNothing(String slip, String message) {
        assertThat((String) host().connect().request("Misuse", slip))
                .contains(message)
                .endsWith("; true");
    }
}
