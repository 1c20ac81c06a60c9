package dev.stemcall.host.settings;

/** A setting is unknown, or has a value that it can't have. */
public final class BadSetting extends SetupError {
    public BadSetting(String message) {
        super(message);
    }
}
