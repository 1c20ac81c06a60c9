package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.integration.services.Programs;
import dev.stemcall.integration.services.TestSettings;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process that writes as fast as it can, and prints each key once its write is acknowledged. */
final class KilledWriter {
    /** Keys that it only ever updates together. */
    static final List<String> PAIR = List.of("left", "right");

    private static final String ACKNOWLEDGED = "acknowledged ";

    private KilledWriter() {}

    static String valueOf(String key) {
        return key.repeat(100);
    }

    /** Sends SIGKILL after some acknowledgements, and gives the keys of all that were printed. {@code beforeKill} gets the process id. */
    static List<String> runAndKill(Path directory, String url, String prefix, int after, LongConsumer beforeKill)
            throws IOException, InterruptedException {
        List<String> command =
                Programs.java(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .map(entry -> new File(entry).getAbsolutePath())
                        .collect(Collectors.joining(File.pathSeparator)));
        command.addAll(List.of("-Dorg.sqlite.tmpdir=" + directory, KilledWriter.class.getName(), url, prefix));
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        List<String> keys = new ArrayList<>();
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.startsWith(ACKNOWLEDGED)) {
                    System.err.println(line);
                } else if (keys.add(line.substring(ACKNOWLEDGED.length())) && keys.size() == after) {
                    beforeKill.accept(process.pid());
                    // The handle's way leaves the pipe open, with the last lines in it.
                    process.toHandle().destroyForcibly();
                }
            }
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.waitFor()).as("the exit status of SIGKILL").isEqualTo(137);
        return keys;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Store store = Stores.open(TestSettings.of(Path.of(""), "storage.url=" + arguments[0]));
        store.lock(null, Duration.ofMinutes(1), _ -> {});
        ScriptStorage storage = new ScriptStorage(store, new ScriptThread());
        storage.update(PAIR, StorageSuite::increment).join();
        Semaphore open = new Semaphore(32);
        for (int i = 0; i < 20_000 && open.tryAcquire(30, TimeUnit.SECONDS); i++) {
            String key = arguments[1] + "/" + i;
            var _ = storage.put(key, valueOf(key)).thenRun(() -> {
                System.out.println(ACKNOWLEDGED + key);
                open.release();
            });
            if (i % 16 == 0) {
                var _ = storage.update(PAIR, StorageSuite::increment);
            }
        }
        Runtime.getRuntime().halt(1);
    }
}
