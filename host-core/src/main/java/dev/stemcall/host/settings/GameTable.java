package dev.stemcall.host.settings;

import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.PlainObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The free-form {@code [game]} table while it is being put together, on one thread. */
final class GameTable {
    private final Map<String, Object> root = new LinkedHashMap<>();

    void putAll(Map<?, ?> table) {
        table.forEach((key, value) -> root.put(key.toString(), value));
    }

    /** Sets the value at a dotted path. It stays text where the file has text. */
    @SuppressWarnings("unchecked") // TOML's tables have text keys.
    void set(String path, String word, String source) {
        String[] parts = path.split("\\.", -1);
        Map<String, Object> table = root;
        for (int i = 0; i < parts.length - 1; i++) {
            if (!(table.computeIfAbsent(parts[i], _ -> new LinkedHashMap<>()) instanceof Map<?, ?> inner)) {
                throw new BadSetting(
                        source + ": game." + path + " can't be set, since " + parts[i] + " is not a table");
            }
            table = (Map<String, Object>) inner;
        }
        table.compute(parts[parts.length - 1], (_, old) -> old instanceof String ? word : Toml.valueOrText(word));
    }

    /** The key that a variable's name stands for: {@code max_players} finds {@code maxPlayers} too. */
    String keyLike(String name) {
        return root.keySet().stream()
                .filter(key -> key.replaceAll("[_-]", "").equalsIgnoreCase(name.replace("_", "")))
                .findFirst()
                .orElse(name);
    }

    /** The table in the classes that scripts can be given. */
    PlainObject toScriptValue() {
        try {
            // Refuses what a script would read wrongly, such as an integer that no double holds.
            AnyJson.FORMAT.write(root);
        } catch (BadValue e) {
            throw new BadSetting("[game] holds a value that can't be passed to scripts: " + e.getMessage());
        }
        return object(root);
    }

    private static PlainObject object(Map<?, ?> table) {
        PlainObject object = new PlainObject();
        table.forEach((key, value) -> object.put(key.toString(), value(value)));
        return object;
    }

    private static Object value(Object toml) {
        return switch (toml) {
            case Map<?, ?> table -> object(table);
            case List<?> list -> list.stream().map(GameTable::value).toList();
            case Number number when !(number instanceof Integer) -> number.doubleValue();
            default -> toml;
        };
    }
}
