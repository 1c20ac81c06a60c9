package dev.stemcall.graaljs;

import org.graalvm.polyglot.Value;

/** A script's function or error, boxed so that it passes as an operation's argument without being converted. */
record OpaqueValue(Value value) {
    static Value value(Object held) {
        return ((OpaqueValue) held).value;
    }
}
