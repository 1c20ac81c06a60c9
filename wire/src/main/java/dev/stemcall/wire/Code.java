package dev.stemcall.wire;

/** Why a call failed or a connection closed. {@link #toString()} is the name that users see. */
public enum Code {
    UNKNOWN_CALL(1, "UnknownCall"),
    TOO_LARGE(2, "TooLarge"),
    MALFORMED(3, "Malformed"),
    RATE_LIMITED(4, "RateLimited"),
    FORBIDDEN(5, "Forbidden"),
    NOT_FOUND(6, "NotFound"),
    REFUSED(7, "Refused"),
    SCRIPT_ERROR(8, "ScriptError"),
    TIMEOUT(9, "Timeout"),
    UNAVAILABLE(10, "Unavailable"),
    PROTOCOL(11, "Protocol"),
    UNAUTHENTICATED(12, "Unauthenticated"),
    SLOW_READER(13, "SlowReader"),
    REPLACED(14, "Replaced"),
    SHUTDOWN(15, "Shutdown"),
    OUTDATED(16, "Outdated");

    private static final Code[] ALL = values();
    private final int number;
    private final String label;

    Code(int number, String label) {
        this.number = number;
        this.label = label;
    }

    public int number() {
        return number;
    }

    /** The code with this number; one from a later protocol reads as Protocol. */
    public static Code of(int number) {
        return number >= 1 && number <= ALL.length ? ALL[number - 1] : PROTOCOL;
    }

    @Override
    public String toString() {
        return label;
    }
}
