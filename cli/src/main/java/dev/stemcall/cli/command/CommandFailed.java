package dev.stemcall.cli.command;

/** Ends a command with status 1, and the message on standard error. */
public final class CommandFailed extends RuntimeException {
    public CommandFailed(String message) {
        super(message, null, false, false);
    }
}
