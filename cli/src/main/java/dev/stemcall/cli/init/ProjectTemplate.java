package dev.stemcall.cli.init;

import com.samskivert.mustache.Mustache;
import dev.stemcall.contract.generate.Templates;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The project that {@code init} makes, in each language. */
enum ProjectTemplate {
    JS,
    TS,
    GROOVY;

    /** Each file's text, by its path in the project. */
    SortedMap<String, String> files() {
        SortedMap<String, String> files = new TreeMap<>();
        files.put(".gitignore", text("gitignore"));
        files.put("stemcall.toml", text("stemcall.toml"));
        files.put("scripts/public/index.html", text("index.html"));
        files.putAll(
                switch (this) {
                    case JS ->
                        Map.of(
                                "scripts/Lobby.js", text("js/Lobby.js"),
                                "scripts/tests/lobby.js", text("js/tests/lobby.js"),
                                "jsconfig.json", text("js/jsconfig.json"));
                    // The handlers' parameters are inferred from the tags, so the scripts need no annotations.
                    case TS ->
                        Map.of(
                                "scripts/Lobby.ts",
                                text("js/Lobby.js"),
                                "scripts/tests/lobby.ts",
                                text("js/tests/lobby.js"),
                                "tsconfig.json",
                                text("ts/tsconfig.json"));
                    case GROOVY ->
                        Map.of(
                                "scripts/Lobby.groovy", text("groovy/Lobby.groovy"),
                                "scripts/tests/LobbyTest.groovy", text("groovy/LobbyTest.groovy"),
                                ".idea/modules.xml", text("groovy/modules.xml"),
                                ".idea/scripts.iml",
                                        Mustache.compiler()
                                                .compile(text("groovy/scripts.iml.mustache"))
                                                .execute(Map.of("lib", libraries())));
                });
        return files;
    }

    private static String text(String name) {
        return Templates.text(ProjectTemplate.class, name);
    }

    /** The folder of Stemcall's jars, which the generated Groovy types refer to. */
    private static String libraries() {
        URI jar = URI.create(ProjectTemplate.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        return Path.of(jar.resolve(".")).toString().replace(File.separatorChar, '/');
    }
}
