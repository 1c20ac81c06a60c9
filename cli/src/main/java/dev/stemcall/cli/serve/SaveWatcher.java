package dev.stemcall.cli.serve;

import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.source.ScriptFolder;
import dev.stemcall.host.backend.CompileCache;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.loading.Backends;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Notices when the scripts have been saved. It reads what the loader would read and compares, which works alike on
 * every file system and for every editor's way of saving. It belongs to one thread.
 */
final class SaveWatcher {
    /** How long the folder must stay unchanged, so that a save in several writes, or of several files, is one save. */
    static final Duration QUIET = Duration.ofMillis(150);

    /** The same after a file has gone or lost its end, which is how a save looks when it is half done. */
    static final Duration QUIET_AFTER_LOSS = Duration.ofSeconds(1);

    private static final Duration POLL = Duration.ofMillis(80);

    private static final List<String> PACKAGE_FILES = List.of(
            "package.json",
            "package-lock.json",
            "pnpm-lock.yaml",
            "yarn.lock",
            "bun.lock",
            "node_modules/.package-lock.json");

    private final ProjectFolders project;
    private List<SourceFile> saved;
    private List<SourceFile> seen;
    private long seenSinceNanos;

    SaveWatcher(ProjectFolders project) {
        this.project = project;
        saved = read();
        seen = saved;
    }

    /** Waits for the next save; false if the stop comes first. */
    boolean awaitSave(StopSignal stop) throws InterruptedException {
        Duration pause = POLL;
        while (!stop.await(pause)) {
            long start = System.nanoTime();
            if (hasNewSave(start)) {
                return true;
            }
            // A large folder is read less often, so that watching never takes more than a fifth of a core.
            pause = Duration.ofNanos(Math.max(POLL.toNanos(), 4 * (System.nanoTime() - start)));
        }
        return false;
    }

    boolean hasNewSave(long nowNanos) {
        List<SourceFile> now = read();
        if (!now.equals(seen)) {
            seen = now;
            seenSinceNanos = nowNanos;
        }
        if (now.equals(saved) || nowNanos - seenSinceNanos < (hasLoss(now) ? QUIET_AFTER_LOSS : QUIET).toNanos()) {
            return false;
        }
        saved = now;
        return true;
    }

    private boolean hasLoss(List<SourceFile> now) {
        Map<String, String> texts = now.stream().collect(Collectors.toMap(SourceFile::path, SourceFile::text));
        return saved.stream().anyMatch(old -> {
            String text = texts.getOrDefault(old.path(), "");
            return text.length() < old.text().length() && old.text().startsWith(text);
        });
    }

    /** A file that can't be read counts as a script that holds its problem, so that the loader gets to report it. */
    private List<SourceFile> read() {
        Problems problems = new Problems();
        List<SourceFile> files = new ArrayList<>(ScriptFolder.read(project.scripts(), SaveWatcher::isLoaded, problems));
        problems.all().forEach(problem -> files.add(new SourceFile(problem.toString(), "")));
        libraries().forEach(file -> files.add(new SourceFile(CompileCache.stamp(file), "")));
        return files;
    }

    /** Files that change when a package or a jar is installed. */
    private Stream<Path> libraries() {
        Stream<Path> packages = PACKAGE_FILES.stream().map(project.root()::resolve);
        try {
            return Stream.concat(packages, project.jars().stream());
        } catch (IOException reportedByTheLoad) {
            return packages;
        }
    }

    /** Modules may import JSON. */
    private static boolean isLoaded(String fileName) {
        return Backends.forFile(fileName).isPresent() || fileName.endsWith(".json");
    }
}
