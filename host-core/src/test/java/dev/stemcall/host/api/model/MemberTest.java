package dev.stemcall.host.api.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.api.Point;
import dev.stemcall.host.api.Script;
import dev.stemcall.host.api.Side;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MemberTest {
    public record Options(boolean watch, @Nullable String team, int seats) {}

    public interface Sample {
        default String add(String one) {
            return "one " + one;
        }

        default String add(List<String> many) {
            return "many " + many;
        }

        default String add(String one, Options options) {
            return one + " " + options;
        }

        default String near(Point point) {
            return point.toString();
        }

        default String ban(Instant until) {
            return until.toString();
        }

        default long wait(@Script.Millis long millis, Side side) {
            return millis;
        }

        default boolean locked() {
            return false;
        }

        default void setLocked(boolean locked) {}

        default CompletableFuture<Integer> count() {
            return CompletableFuture.completedFuture(1);
        }
    }

    private static final ApiType SAMPLE = ScriptApi.type(Sample.class);

    private static Object call(String name, Object... arguments) {
        return SAMPLE.member(name).select(arguments).invoke(new Sample() {}, arguments);
    }

    @Test
    void anOverloadIsPickedByItsValues() {
        assertThat(call("add", "a")).isEqualTo("one a");
        assertThat(call("add", List.of("a"))).isEqualTo("many [a]");
        assertThat(call("add", "a", Map.of("seats", 2.0), "surplus"))
                .isEqualTo("a Options[watch=false, team=null, seats=2]");
    }

    @Test
    void pointsDatesAndDurationsAreConverted() {
        assertThat(call("near", new RecordValue(RecordType.VECTOR2, 1f, 2f))).isEqualTo(new Point(1, 2, 0).toString());
        assertThat(call("near", Map.of("x", 1, "y", 2, "z", 3))).isEqualTo(new Point(1, 2, 3).toString());
        assertThat(call("ban", 1000.0)).isEqualTo("1970-01-01T00:00:01Z");
        assertThat(call("wait", 0.2, "server")).isEqualTo(1L);
        assertThat(call("wait", -5, "client")).isEqualTo(0L);
    }

    @Test
    void aBadValueIsNamedWithItsPath() {
        assertThatThrownBy(() -> call("add", List.of("a", 2))).hasMessage("Sample.add[1]: expected a string, got 2");
        assertThatThrownBy(() -> call("near", Map.of("x", Double.NaN, "y", 0)))
                .hasMessage("Sample.near.x: expected a finite number, got NaN");
        ValueType options = ValueType.of(Options.class);
        assertThatThrownBy(() -> Arguments.convert(options, Map.of("wach", true)))
                .hasMessage("there is no field wach; use watch, team, seats");
        assertThatThrownBy(() -> Arguments.convert(options, Map.of()))
                .hasMessage(".seats: expected a whole number, got null");
    }

    @Test
    void propertiesAreToldFromMethods() {
        assertThat(SAMPLE.members())
                .filteredOn(Member::isProperty)
                .map(Member::name)
                .containsExactly("locked");
        assertThat(SAMPLE.member("locked").setter()).isNotNull();
    }

    @Test
    void theSourcesNameEveryParameterOfTheApi() {
        assertThat(ScriptApi.types())
                .flatMap(ApiType::members)
                .flatMap(Member::overloads)
                .allSatisfy(overload -> assertThat(overload.parameterNames()).hasSameSizeAs(overload.parameters()));
        Overload spawn = ScriptApi.AREA.member("spawn").overloads().getLast();
        assertThat(spawn.parameterNames()).containsExactly("kind", "properties", "owner");
        assertThat(spawn.doc()).startsWith("Makes an entity");
    }
}
