package dev.stemcall.graaljs;

import dev.stemcall.host.api.model.Arguments;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.host.api.model.ValueType.Simple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of the functions that are bound by hand, by the rules of the API's own. */
final class ArgumentChecks {
    private ArgumentChecks() {}

    static String text(String what, @Nullable Object value) {
        return (String) Arguments.convert(what, Simple.TEXT, value);
    }

    static List<String> texts(String what, @Nullable Object value) {
        return list(what, value).stream()
                .map(element -> text("each of " + what, element))
                .toList();
    }

    static List<?> list(String what, @Nullable Object value) {
        return (List<?>) Arguments.convert(what, new ValueType.ListOf(Simple.ANY), value);
    }

    static long integer(String what, @Nullable Object value) {
        return (Long) Arguments.convert(what, Simple.LONG, value);
    }

    static long millis(String what, @Nullable Object value) {
        return (Long) Arguments.convert(what, Simple.MILLIS, value);
    }
}
