package dev.stemcall.cli;

import dev.stemcall.cli.admin.AdminCommand;
import dev.stemcall.cli.admin.ConsoleCommand;
import dev.stemcall.cli.admin.ReloadCommand;
import dev.stemcall.cli.backup.BackupCommand;
import dev.stemcall.cli.backup.RestoreCommand;
import dev.stemcall.cli.client.CallCommand;
import dev.stemcall.cli.client.ClientCommand;
import dev.stemcall.cli.client.LoadCommand;
import dev.stemcall.cli.client.TestCommand;
import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.ExitStatus;
import dev.stemcall.cli.command.RootCommand;
import dev.stemcall.cli.contract.BakeCommand;
import dev.stemcall.cli.contract.CatalogCommand;
import dev.stemcall.cli.contract.DiffCommand;
import dev.stemcall.cli.contract.GenerateCommand;
import dev.stemcall.cli.init.InitCommand;
import dev.stemcall.cli.serve.CheckCommand;
import dev.stemcall.cli.serve.DevCommand;
import dev.stemcall.cli.serve.RunCommand;
import dev.stemcall.cli.serve.TypesCommand;
import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.host.embedding.JavaBackend;
import dev.stemcall.host.embedding.JavaNamespace;
import dev.stemcall.host.settings.SetupError;
import dev.stemcall.wire.Failure;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The {@code stemcall} command. It exits with 0 for success, 1 for a fault in the scripts or a failed check, and 2 for
 * wrong usage. A subcommand reports a fault by throwing {@link LoadFailed}, {@link Failure} or {@link CommandFailed}.
 */
@Command(
        name = "stemcall",
        description = "A scriptable server for multiplayer games and live applications.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Main.Version.class,
        subcommands = {
            InitCommand.class,
            DevCommand.class,
            RunCommand.class,
            CheckCommand.class,
            TypesCommand.class,
            CallCommand.class,
            ClientCommand.class,
            TestCommand.class,
            LoadCommand.class,
            BakeCommand.class,
            CatalogCommand.class,
            DiffCommand.class,
            GenerateCommand.class,
            AdminCommand.class,
            ReloadCommand.class,
            ConsoleCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
        })
public final class Main implements RootCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private final JavaBackend java;

    private Main(JavaBackend java) {
        this.java = java;
    }

    @Override
    public JavaBackend java() {
        return java;
    }

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    /** The whole command, for {@code execute}. Its output is UTF-8, whatever the locale. */
    public static CommandLine commandLine(JavaNamespace... namespaces) {
        CommandLine root = new CommandLine(new Main(new JavaBackend(List.of(namespaces))));
        IParameterExceptionHandler usual = root.getParameterExceptionHandler();
        return root.setParameterExceptionHandler((fault, words) ->
                        suggestCommand(fault) ? ExitCode.USAGE : usual.handleParseException(fault, words))
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((fault, command, _) -> report(fault, command));
    }

    /** Picocli's own suggestions go by pairs of letters, and a short word with two swapped has none left. */
    private static boolean suggestCommand(ParameterException fault) {
        if (!(fault instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return false;
        }
        int[] letters = unmatched.getUnmatched().getFirst().chars().sorted().toArray();
        CommandLine command = fault.getCommandLine();
        Optional<String> meant = command.getSubcommands().keySet().stream()
                .filter(name -> Arrays.equals(letters, name.chars().sorted().toArray()))
                .findFirst();
        meant.ifPresent(name -> command.getErr().printf("%s%nDid you mean: stemcall %s?%n", fault.getMessage(), name));
        return meant.isPresent();
    }

    private static int report(Exception fault, CommandLine command) throws Exception {
        boolean expected = fault instanceof LoadFailed
                || fault instanceof SetupError
                || fault instanceof Failure
                || fault instanceof CommandFailed;
        if (!expected) {
            throw fault;
        }
        command.getErr().println(fault.getMessage());
        return ExitStatus.of(fault);
    }

    /** The build writes the version into the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"stemcall " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
