package dev.stemcall.contract.model;

/** A fault in the user's scripts. The message says what is wrong, and how to fix it. */
public record Problem(Origin origin, String message) {
    @Override
    public String toString() {
        return origin.file().isEmpty() ? message : origin + ": " + message;
    }
}
