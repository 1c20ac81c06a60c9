package dev.stemcall.groovy.execution;

/** Groovy has no checked exceptions, so whatever a script throws passes through Java code as it is. */
public final class SneakyThrow {
    private SneakyThrow() {}

    /** Throws the error. The result is only there for the caller's {@code throw}. */
    @SuppressWarnings("unchecked")
    public static <E extends Throwable> RuntimeException unchanged(Throwable error) throws E {
        throw (E) error;
    }
}
