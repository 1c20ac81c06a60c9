package dev.stemcall.cli.contract;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.UserFiles;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * One generated client, in a folder that it may share with the user's files. A listing beside them tells the two apart, so
 * that the next run removes what the tags no longer call for and touches nothing else.
 *
 * @param client a word that differs for each client in the folder
 */
record GeneratedFiles(Path folder, String client) {
    private static final int VERSION = 1;
    private static final JsonMapper JSON = new JsonMapper();

    /** @param files each one's checksum, by its relative path */
    record Listing(int version, Map<String, Long> files) {}

    void replaceWith(Map<String, String> files, PrintWriter out) {
        Path listing = folder.resolve(".stemcall-" + client + ".json");
        Map<String, Long> before = Files.exists(listing)
                ? UserFiles.read(listing, GeneratedFiles::parse, "delete it and the generated files")
                : Map.of();
        Map<String, Long> after = new TreeMap<>();
        files.forEach((name, text) -> after.put(name, checksum(text)));
        after.forEach((name, checksum) -> {
            Path file = folder.resolve(name);
            boolean ours = before.keySet().stream().anyMatch(name::equalsIgnoreCase);
            if (!ours && Files.exists(file) && !holds(file, checksum)) {
                throw new CommandFailed(file + " already exists, and " + listing.getFileName()
                        + " doesn't list it as generated; move it, or choose another --out");
            }
        });
        // Removing comes first: where the file system ignores case, a stale name may be a new one too.
        before.forEach((name, checksum) -> {
            if (!after.containsKey(name)) {
                remove(folder.resolve(name), checksum, out);
            }
        });
        UserFiles.writeTexts(folder, files, out);
        String json = JSON.writerWithDefaultPrettyPrinter().writeValueAsString(new Listing(VERSION, after));
        UserFiles.write(listing, (json + "\n").getBytes(StandardCharsets.UTF_8), out);
    }

    private static void remove(Path file, long checksum, PrintWriter out) {
        if (!Files.exists(file)) {
            return;
        }
        if (holds(file, checksum)) {
            UserFiles.delete(file, out);
        } else {
            out.println("kept " + file + ", which is no longer generated but has been edited");
        }
    }

    private static Map<String, Long> parse(byte[] bytes) {
        try {
            Listing listing = JSON.readValue(bytes, Listing.class);
            if (listing == null
                    || listing.version() != VERSION
                    || listing.files() == null
                    || listing.files().containsValue(null)
                    || !listing.files().keySet().stream().allMatch(GeneratedFiles::staysInside)) {
                throw new IllegalArgumentException("it is not a version " + VERSION + " list of files in its folder");
            }
            return listing.files();
        } catch (JacksonException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    private static boolean staysInside(String name) {
        Path path = Path.of(name).normalize();
        return path.getRoot() == null && !path.startsWith("..");
    }

    private static boolean holds(Path file, long checksum) {
        return checksum(UserFiles.read(file, bytes -> new String(bytes, StandardCharsets.UTF_8), "move it"))
                == checksum;
    }

    /** Ignores line endings, which version control may change. */
    private static long checksum(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.replace("\r\n", "\n").getBytes(StandardCharsets.UTF_8));
        return crc.getValue();
    }
}
