package dev.stemcall.cli.command;

import dev.stemcall.host.embedding.JavaBackend;
import picocli.CommandLine.Model.CommandSpec;

/** The command that the subcommands run under. */
public interface RootCommand {
    /** The Java namespaces of the program that runs it. */
    JavaBackend java();

    static JavaBackend javaOf(CommandSpec command) {
        return ((RootCommand) command.root().userObject()).java();
    }
}
