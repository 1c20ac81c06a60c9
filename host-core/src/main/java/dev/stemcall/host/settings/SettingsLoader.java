package dev.stemcall.host.settings;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Merges the defaults, stemcall.toml, the environment and the command line, in rising priority. Used by one thread. */
public final class SettingsLoader {
    public static final String FILE_NAME = "stemcall.toml";

    private static final String VARIABLE_PREFIX = "STEMCALL_";
    private static final String GAME = "game";
    private static final String PORT = "listen.port";

    private final Map<String, Object> values = new HashMap<>();
    private final GameTable game = new GameTable();

    private SettingsLoader() {}

    /**
     * Reads the settings, or throws {@link BadSetting}.
     *
     * @param directory the working directory, which may hold a stemcall.toml
     * @param overrides each {@code key=value}; the later wins
     */
    public static Settings load(Path directory, Map<String, String> environment, List<String> overrides) {
        SettingsLoader loader = new SettingsLoader();
        loader.addTables(Toml.parse(defaults(), "defaults.toml"), "defaults.toml");
        loader.addTotals(Runtime.getRuntime().maxMemory());
        Object defaultPort = loader.values.remove(PORT);
        Path file = directory.resolve(FILE_NAME);
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            loader.addTables(Toml.read(file), FILE_NAME);
        } else {
            refuseMisnamed(directory);
        }
        ServiceLinks.removeFrom(environment).forEach(loader::addVariable);
        overrides.forEach(loader::addOverride);
        String platformPort = environment.getOrDefault("PORT", "");
        if (!loader.values.containsKey(PORT)) {
            loader.addWord(PORT, platformPort.isEmpty() ? String.valueOf(defaultPort) : platformPort, "PORT");
        }
        return loader.build(directory.toAbsolutePath().normalize());
    }

    /** To pass over such a file would start the host without its login, its TLS or its database. */
    private static void refuseMisnamed(Path directory) {
        String[] names = directory
                .toAbsolutePath()
                .toFile()
                .list((_, name) -> name.equalsIgnoreCase(FILE_NAME) || name.equalsIgnoreCase(FILE_NAME + ".txt"));
        if (names != null && names.length > 0) {
            throw new BadSetting(names[0] + " is not read: rename it to " + FILE_NAME);
        }
    }

    private static String defaults() {
        try (InputStream in = SettingsLoader.class.getResourceAsStream("defaults.toml")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Together they leave two thirds of the heap to the engines and the game. */
    private void addTotals(long heapBytes) {
        values.put("limits.total_outbound_bytes", heapBytes / 8);
        values.put("limits.total_inbound_bytes", heapBytes / 16);
        values.put("limits.total_argument_bytes", heapBytes / 8);
    }

    private void addTables(Map<String, Object> tables, String source) {
        tables.forEach((name, content) -> {
            if (!(content instanceof Map<?, ?> table)) {
                addValue(name, content, source);
            } else if (name.equals(GAME)) {
                game.putAll(table);
            } else {
                table.forEach((key, value) -> addValue(name + "." + key, value, source));
            }
        });
    }

    private void addValue(String name, Object value, String source) {
        values.put(name, Keys.named(name, source).fromToml(value, source));
    }

    private void addVariable(String variable, String word) {
        if (!variable.startsWith(VARIABLE_PREFIX)) {
            return;
        }
        String[] parts = variable.substring(VARIABLE_PREFIX.length())
                .toLowerCase(Locale.ROOT)
                .split("_", 2);
        if (parts.length < 2) {
            return;
        }
        String name = parts[0] + "." + parts[1];
        // Launchers, tests and log shippers have variables of their own under this prefix.
        boolean meantAsSetting = Keys.isTable(parts[0]) && !parts[0].equals("log");
        if (parts[0].equals(GAME)) {
            game.set(game.keyLike(parts[1]), word, variable);
        } else if (meantAsSetting || Keys.names().contains(name)) {
            addWord(name, word, variable);
        }
    }

    private void addOverride(String override) {
        String[] parts = override.split("=", 2);
        if (parts.length < 2) {
            throw new BadSetting("--set takes key=value, such as --set listen.port=7500");
        }
        String name = parts[0].strip();
        if (name.startsWith(GAME + ".")) {
            game.set(name.substring(GAME.length() + 1), parts[1], "--set");
        } else {
            addWord(name, parts[1], "--set");
        }
    }

    private void addWord(String name, String word, String source) {
        values.put(name, Keys.named(name, source).fromWord(word, source));
    }

    private Settings build(Path directory) {
        return construct(Settings.class, part -> switch (part.getName()) {
            case "directory" -> directory;
            case GAME -> game.toScriptValue();
            default -> construct(part.getType(), component -> valueOf(new Key(part.getName(), component)));
        });
    }

    private Object valueOf(Key key) {
        return Objects.requireNonNull(values.get(key.name()), () -> "defaults.toml lacks " + key.name());
    }

    private static <T> T construct(Class<T> type, Function<RecordComponent, Object> valueOf) {
        Object[] arguments =
                Arrays.stream(type.getRecordComponents()).map(valueOf).toArray();
        try {
            return type.cast(type.getConstructors()[0].newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
