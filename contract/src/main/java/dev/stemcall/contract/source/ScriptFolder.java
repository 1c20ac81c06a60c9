package dev.stemcall.contract.source;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads a folder of scripts. Links are followed, and a link back into its own path is passed over. */
public final class ScriptFolder {
    /** The largest script that is read. */
    public static final int MAX_FILE_BYTES = 16 << 20;

    private static final String TESTS = "tests";
    private static final Set<String> NOT_SCRIPTS = Set.of("public", TESTS);

    /** It ends a line in both languages, but Groovy's compiler loses its place in such a file. */
    private static final Pattern LONE_CR = Pattern.compile("\r(?!\n)");

    private ScriptFolder() {}

    /**
     * The scripts in path order, without the folder's own {@code public/} and {@code tests/}, and without {@code
     * node_modules/} and hidden names at any depth.
     *
     * @param fileName whether a file of this name is a script
     */
    public static List<SourceFile> read(Path folder, Predicate<String> fileName, Problems problems) {
        if (!Files.isDirectory(folder)) {
            String what = Files.exists(folder) ? " is a file, not a folder" : " does not exist";
            problems.add(
                    Origin.NONE,
                    "the scripts folder " + folder.toAbsolutePath().normalize() + what
                            + "; name the folder that holds your scripts, or make one with `stemcall init`");
            return List.of();
        }
        return new Walk(folder, folder, fileName, problems).run();
    }

    /** The scripts below {@code tests/}, whose paths start with it; none if there is no such folder. */
    public static List<SourceFile> readTests(Path folder, Predicate<String> fileName, Problems problems) {
        Path tests = folder.resolve(TESTS);
        return Files.isDirectory(tests) ? new Walk(folder, tests, fileName, problems).run() : List.of();
    }

    /** Whether a file or folder of this name is hidden, an editor's working copy, or npm's. */
    public static boolean ignores(String name) {
        return name.startsWith(".")
                || name.startsWith("#")
                || name.startsWith("~")
                || name.endsWith("~")
                || name.equals("node_modules");
    }

    /** One pass over a folder, on the caller's thread. */
    private static final class Walk extends SimpleFileVisitor<Path> {
        private final Path root;
        private final Path start;
        private final Predicate<String> fileName;
        private final Problems problems;
        private final List<SourceFile> found = new ArrayList<>();

        Walk(Path root, Path start, Predicate<String> fileName, Problems problems) {
            this.root = root;
            this.start = start;
            this.fileName = fileName;
            this.problems = problems;
        }

        List<SourceFile> run() {
            try {
                Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
            } catch (IOException e) {
                visitFileFailed(start, e);
            }
            return found.stream().sorted(Comparator.comparing(SourceFile::path)).toList();
        }

        @Override
        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            return skips(directory) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (skips(file) || !fileName.test(file.getFileName().toString())) {
                return FileVisitResult.CONTINUE;
            }
            if (!attributes.isRegularFile()) {
                report(file, 0, "this is a broken link or a special file; fix or remove it");
            } else if (attributes.size() > MAX_FILE_BYTES) {
                report(file, 0, "the file is larger than " + (MAX_FILE_BYTES >> 20) + " MiB; split it");
            } else {
                try {
                    decode(file, Files.readAllBytes(file));
                } catch (IOException e) {
                    visitFileFailed(file, e);
                }
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException e) {
            // An editor's temporary file may be gone between the listing and the reading.
            if (!(e instanceof FileSystemLoopException || e instanceof NoSuchFileException || skips(file))) {
                report(file, 0, "can't be read: " + (e instanceof AccessDeniedException ? "permission denied" : e));
            }
            return FileVisitResult.CONTINUE;
        }

        private void decode(Path file, byte[] bytes) {
            CharBuffer chars = CharBuffer.allocate(bytes.length);
            boolean malformed = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes), chars, true)
                    .isError();
            String text = chars.flip().toString();
            // UTF-16 without a byte-order mark is often valid UTF-8, with NUL among its first two bytes.
            if (malformed || text.lastIndexOf('\0', 1) >= 0) {
                int line = malformed ? (int) (text + ".").lines().count() : 1;
                report(file, line, "the file is not UTF-8 (it may be UTF-16 or a legacy encoding); save it as UTF-8");
            } else {
                String script = text.startsWith("\uFEFF") ? text.substring(1) : text;
                found.add(new SourceFile(pathOf(file), LONE_CR.matcher(script).replaceAll("\n")));
            }
        }

        private boolean skips(Path path) {
            return !path.equals(start)
                    && (ignores(path.getFileName().toString()) || NOT_SCRIPTS.contains(pathOf(path)));
        }

        private String pathOf(Path file) {
            return root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
        }

        private void report(Path file, int line, String message) {
            problems.add(new Origin(file.equals(root) ? root.toString() : pathOf(file), line), message);
        }
    }
}
