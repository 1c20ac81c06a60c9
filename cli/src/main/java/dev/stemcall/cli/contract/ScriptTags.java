package dev.stemcall.cli.contract;

import dev.stemcall.cli.command.RootCommand;
import dev.stemcall.contract.metadata.BakedSide;
import dev.stemcall.contract.metadata.Binding;
import dev.stemcall.contract.metadata.Metadata;
import dev.stemcall.contract.metadata.MetadataFormat;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.source.ScriptFolder;
import dev.stemcall.contract.tags.TagParser;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.host.embedding.JavaBackend;
import dev.stemcall.host.loading.Backends;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** The contract of a scripts folder and the Java namespaces beside it, and its baked form. */
record ScriptTags(Path folder, JavaBackend java) {
    ScriptTags(Path folder, CommandSpec command) {
        this(folder, RootCommand.javaOf(command));
    }

    /** Throws LoadFailed with every fault. */
    Contract read() {
        Problems problems = new Problems();
        List<SourceFile> files =
                ScriptFolder.read(folder, name -> Backends.forFile(name).isPresent(), problems);

        Contract contract = TagParser.parse(
                Stream.concat(java.ownFiles().stream(), files.stream()).toList(), problems);
        problems.throwIfAny();
        return contract;
    }

    /** The bytes of each side's metadata, by file name. */
    Map<String, byte[]> bake() {
        Contract contract = read();
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (BakedSide side : BakedSide.values()) {
            files.put(
                    side.fileName(),
                    MetadataFormat.encode(Metadata.bake(side, contract, call -> binding(call, contract))));
        }
        return files;
    }

    private Binding binding(Call call, Contract contract) {
        Backend backend = Backends.forFile(call.origin().file()).orElse(java);
        Map<String, String> handlers = Stream.concat(
                        Signature.sectionsOf(call).stream(),
                        call.relayable() ? Stream.of(Section.RELAY) : Stream.empty())
                .collect(Collectors.toMap(
                        Section::toString, section -> backend.spell(Signature.of(section, call, contract))));
        return new Binding(backend.name(), handlers);
    }
}
