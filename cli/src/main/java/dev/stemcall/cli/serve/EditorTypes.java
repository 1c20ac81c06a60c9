package dev.stemcall.cli.serve;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.loading.Backends;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The declarations that editors read. They come from the tags alone, so a call can be completed in the editor before its
 * handler exists and the scripts load.
 */
public record EditorTypes(Path folder) {
    private static final Logger LOG = LoggerFactory.getLogger(EditorTypes.class);

    public static EditorTypes of(Path project) {
        return new EditorTypes(project.resolve(".stemcall/types"));
    }

    /** Leaves the types as they are if the scripts can't be read, which loading them reports. */
    public void update(Supplier<List<SourceFile>> scripts) {
        try {
            write(scripts.get());
        } catch (LoadFailed reportedByTheLoad) {
            LOG.debug("The editor types will be updated when the tags are valid");
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("The editor types in {} are out of date: {}", folder, e.toString());
        }
    }

    /** Throws {@link LoadFailed} for bad tags. */
    void write(List<SourceFile> scripts) throws IOException {
        Problems problems = new Problems();
        Contract contract = TagParser.parse(scripts, problems);
        problems.throwIfAny();
        Map<Path, String> wanted = new HashMap<>();
        for (Backend backend : Backends.installed()) {
            if (scripts.stream().anyMatch(script -> backend.reads(script.path()))) {
                backend.editorFiles(contract).forEach((name, text) -> wanted.put(folder.resolve(name), text));
            }
        }
        replaceWith(wanted);
    }

    /** Leaves unchanged files alone, so that editors don't index them again. */
    private void replaceWith(Map<Path, String> wanted) throws IOException {
        try (Stream<Path> present = Files.walk(Files.createDirectories(folder))) {
            for (Path file : present.filter(Files::isRegularFile).toList()) {
                String text = wanted.get(file);
                if (text == null) {
                    Files.delete(file);
                } else if (Arrays.equals(Files.readAllBytes(file), text.getBytes(StandardCharsets.UTF_8))) {
                    wanted.remove(file);
                }
            }
        }
        for (Map.Entry<Path, String> file : wanted.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.writeString(file.getKey(), file.getValue());
        }
    }
}
