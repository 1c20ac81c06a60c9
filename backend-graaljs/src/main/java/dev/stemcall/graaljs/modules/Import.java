package dev.stemcall.graaljs.modules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One place where a module names another.
 *
 * @param specifier the other module's name as written
 * @param place the specifier with its quotes
 * @param names the exports that it asks for; {@link #NAMESPACE} stands for {@code * as name}
 * @param namespace the text {@code * as name}, if there is one
 * @param attributes the text {@code with { type: "json" }}, if there is one; empty if it is an argument of a call
 */
record Import(
        Kind kind,
        String specifier,
        Span place,
        List<String> names,
        @Nullable Span namespace,
        @Nullable Span attributes) {
    static final String NAMESPACE = "*";

    enum Kind {
        /** An {@code import} statement, or an {@code export} of named things from another module. */
        STATIC,
        /** {@code export * from}. */
        EXPORT_ALL,
        /** {@code import()}. */
        DYNAMIC,
        REQUIRE
    }

    /** A range of a module's text. */
    record Span(int start, int end) {}
}
