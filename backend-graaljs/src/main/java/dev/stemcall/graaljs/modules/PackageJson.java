package dev.stemcall.graaljs.modules;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A package's manifest, read as a bundler reads it for a web worker. */
record PackageJson(Path folder, JsonNode json) {
    private static final Set<String> CONDITIONS = Set.of("worker", "browser", "production", "default");

    boolean isEsModule() {
        return json.path("type").asString("").equals("module");
    }

    boolean hasExports() {
        return json.hasNonNull("exports");
    }

    /** The entry points of a package without {@code exports}, best first. */
    List<String> mainFiles(boolean require) {
        return (require ? Stream.of("browser", "main", "module") : Stream.of("browser", "module", "main"))
                .map(json::path)
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
    }

    /** What the {@code browser} field replaces, by name or path: each with a text, or with false for an empty module. */
    Set<Map.Entry<String, JsonNode>> browserReplacements() {
        return json.path("browser").properties();
    }

    /** The file that {@code exports} gives for a subpath, such as "." or "./mini". */
    Optional<String> exported(String subpath, boolean require) {
        JsonNode exports = json.path("exports");
        boolean hasSubpaths = exports.propertyNames().stream().anyMatch(key -> key.startsWith("."));
        Optional<String> target = hasSubpaths
                ? match(exports, subpath, require)
                : subpath.equals(".") ? text(choose(exports, require)) : Optional.empty();
        return target.filter(path ->
                path.startsWith("./") && folder.resolve(path).normalize().startsWith(folder));
    }

    /** The file or package that {@code imports} gives for a name such as "#rules". */
    Optional<String> imported(String name, boolean require) {
        return match(json.path("imports"), name, require);
    }

    /** An exact key wins. Of the keys with a star, the one with the most text before it does. */
    private static Optional<String> match(JsonNode map, String name, boolean require) {
        if (map.has(name)) {
            return text(choose(map.path(name), require));
        }
        return map.propertyNames().stream()
                .filter(key -> key.contains("*")
                        && name.length() >= key.length()
                        && name.startsWith(key.substring(0, key.indexOf('*')))
                        && name.endsWith(key.substring(key.indexOf('*') + 1)))
                .max(Comparator.comparingInt((String key) -> key.indexOf('*')).thenComparingInt(String::length))
                .flatMap(key -> {
                    int star = key.indexOf('*');
                    String matched = name.substring(star, name.length() - (key.length() - star - 1));
                    return text(choose(map.path(key), require)).map(target -> target.replace("*", matched));
                });
    }

    /** Follows conditions and lists to a text, to a null that forbids the import, or to nothing. */
    private static Optional<JsonNode> choose(JsonNode target, boolean require) {
        if (!target.isContainer()) {
            return Optional.of(target);
        }
        Stream<JsonNode> choices = target.isArray()
                ? target.valueStream()
                : target.propertyStream()
                        .filter(entry -> applies(entry.getKey(), require))
                        .map(Map.Entry::getValue);
        return choices.flatMap(choice -> choose(choice, require).stream()).findFirst();
    }

    private static boolean applies(String condition, boolean require) {
        return CONDITIONS.contains(condition)
                || (require ? condition.equals("require") : condition.equals("import") || condition.equals("module"));
    }

    private static Optional<String> text(Optional<JsonNode> target) {
        return target.filter(JsonNode::isString).map(JsonNode::stringValue);
    }
}
