package dev.stemcall.integration.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pages under docs/, as a source of examples. */
public final class Manual {
    private static final Pattern SCRIPT = Pattern.compile("(?s)// scripts/(\\S+)\n(.*)");

    private Manual() {}

    public static String page(String name) {
        return Texts.read(Project.ROOT.resolve("docs").resolve(name));
    }

    /** The names of the pages in a folder under docs/. */
    public static List<String> pages(String folder) {
        try (Stream<Path> files = Files.list(Project.ROOT.resolve("docs").resolve(folder))) {
            return files.map(file -> folder + "/" + file.getFileName()).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The fenced blocks whose language matches, such as {@code js|groovy}. */
    public static List<String> examples(String page, String languages) {
        return Pattern.compile("(?ms)^```(?:" + languages + ")\n(.*?)^```")
                .matcher(page(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** The examples that open with a comment naming their file, by their path under the scripts folder. */
    public static Map<String, String> scripts(String page) {
        return examples(page, "js|ts|groovy").stream()
                .map(SCRIPT::matcher)
                .filter(script -> script.matches())
                .collect(Collectors.toMap(script -> script.group(1), script -> script.group(2)));
    }
}
