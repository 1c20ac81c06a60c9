package dev.stemcall.contract.tags;

/** Thrown to stop parsing an invalid tag. The message says what is wrong, and how to fix it. */
final class BadTag extends RuntimeException {
    BadTag(String message) {
        super(message, null, false, false);
    }
}
