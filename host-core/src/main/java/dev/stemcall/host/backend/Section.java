package dev.stemcall.host.backend;

/** The kinds of handler. {@link #toString()} is the key in a JavaScript namespace. */
public enum Section {
    SERVER("server"),
    CLIENT("client"),
    NODE("node"),
    RELAY("relay"),
    ADMIN("admin"),
    HTTP("http"),
    TIMERS("timers"),
    ON("on"),
    ON_CLIENT("onClient"),
    /** A script test, named by its title. */
    TESTS("tests");

    private final String key;

    Section(String key) {
        this.key = key;
    }

    @Override
    public String toString() {
        return key;
    }
}
