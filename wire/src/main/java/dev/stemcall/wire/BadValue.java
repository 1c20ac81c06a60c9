package dev.stemcall.wire;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value does not fit the type that it is to be sent or kept as. The message leads to the part that doesn't. */
public final class BadValue extends IllegalArgumentException {
    private String path = "";

    public BadValue(String rule) {
        super(rule);
    }

    public static BadValue expected(Object wanted, @Nullable Object got) {
        return new BadValue("expected " + wanted + ", got " + describe(got));
    }

    private static String describe(@Nullable Object value) {
        if (value instanceof UnsupportedValue foreign) {
            return foreign.description();
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        } else if (value instanceof CharSequence) {
            return "a string";
        } else if (value instanceof RecordValue record) {
            return "a " + record.type();
        } else if (value instanceof Map) {
            return value instanceof PlainObject ? "an object" : "a map";
        } else if (value instanceof Collection || value.getClass().isArray()) {
            return "an array";
        }
        return "a " + value.getClass().getSimpleName();
    }

    /** Puts a step such as {@code [3]} or {@code .x} in front of the path. */
    public BadValue under(String step) {
        path = step + path;
        return this;
    }

    @Override
    public String getMessage() {
        return (path.isEmpty() ? "" : path + ": ") + super.getMessage();
    }
}
