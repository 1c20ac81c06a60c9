package dev.stemcall.graaljs.modules;

/** An import can't be resolved. The message continues {@code the module "name" ...}. */
final class ImportFailed extends Exception {
    ImportFailed(String message) {
        super(message, null, false, false);
    }
}
