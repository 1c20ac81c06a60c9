package dev.stemcall.cli.command;

import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.source.ScriptFolder;
import dev.stemcall.host.Server;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.embedding.JavaBackend;
import dev.stemcall.host.loading.Backends;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A mixin for commands that take the scripts folder and read the settings. */
public final class ProjectOptions extends SettingsOptions {
    public static final String SCRIPTS_HELP = "The scripts folder (default: scripts).";
    public static final Path DEFAULT_SCRIPTS = Path.of("scripts");

    @Spec(Spec.Target.MIXEE)
    CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "0..1", paramLabel = "SCRIPTS", description = SCRIPTS_HELP)
    Path scripts = DEFAULT_SCRIPTS;

    public Path scripts() {
        return scripts;
    }

    /** The tags and handlers that load beside the scripts. */
    public JavaBackend java() {
        return RootCommand.javaOf(spec);
    }

    /** The files that may hold tags. Throws {@code LoadFailed} if one can't be read. */
    public List<SourceFile> sources() {
        Problems problems = new Problems();
        List<SourceFile> files =
                ScriptFolder.read(scripts, name -> Backends.forFile(name).isPresent(), problems);
        problems.throwIfAny();
        return Stream.concat(java().ownFiles().stream(), files.stream()).toList();
    }

    public ProjectFolders folders() {
        return ProjectFolders.of(scripts, Path.of(""));
    }

    public CompiledScripts compile() {
        return CompiledScripts.of(folders(), false, List.of(java()));
    }

    /** A host of this project. */
    public ServerBuilder host(Settings settings) {
        ServerBuilder host = Server.builder().scripts(scripts).settings(settings);
        java().namespaces().forEach(host::namespace);
        return host;
    }
}
