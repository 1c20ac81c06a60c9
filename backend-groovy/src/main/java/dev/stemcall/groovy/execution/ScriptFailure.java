package dev.stemcall.groovy.execution;

import dev.stemcall.wire.Code;

/** The base of the {@code Failure} and {@code Refusal} that scripts catch and throw. */
public class ScriptFailure extends RuntimeException {
    private final Code code;
    private final String reason;
    private final boolean refusal;

    protected ScriptFailure(Code code, String reason) {
        super(code + ": " + reason);
        this.code = code;
        this.reason = reason;
        this.refusal = false;
    }

    /** A refusal is an ordinary answer, so it doesn't pay for a stack trace. */
    protected ScriptFailure(String text) {
        super(text, null, false, false);
        this.code = Code.REFUSED;
        this.reason = text;
        this.refusal = true;
    }

    /** The code's name, such as {@code Timeout}. */
    public String getCode() {
        return code.toString();
    }

    public String getReason() {
        return reason;
    }

    boolean refusal() {
        return refusal;
    }
}
