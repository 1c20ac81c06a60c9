package dev.stemcall.host.console;

import dev.stemcall.host.net.Resource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of the console's page, and those that it shares with the playground. Any thread. */
public final class WebFiles {
    /** The paths of the shared files. */
    public static final List<String> SHARED = Stream.of(
                    "theme.css", "dom.js", "inputs.js", "parsing.js", "types.js", "values.js")
            .map(name -> "/stemcall-ui/" + name)
            .toList();

    private static final Pattern OWN = Pattern.compile("/(console|stemcall-ui)/[a-z-]+\\.(html|css|js)");
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final Map<String, String> LIBRARIES =
            Map.of("/console/uplot.js", UPLOT + "uPlot.esm.js", "/console/uplot.css", UPLOT + "uPlot.min.css");

    private WebFiles() {}

    /** The file that is served at a path, if there is one. */
    public static Optional<Resource> find(String path) {
        if (!OWN.matcher(path).matches()) {
            return Optional.empty();
        }
        try (InputStream file =
                WebFiles.class.getResourceAsStream(LIBRARIES.getOrDefault(path, "/dev/stemcall/host/web" + path))) {
            return file == null
                    ? Optional.empty()
                    : Optional.of(text(path, new String(file.readAllBytes(), StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A page, a style sheet or a script, as its name says. */
    public static Resource text(String name, String text) {
        return Resource.text(
                name.endsWith(".html") ? "text/html" : name.endsWith(".css") ? "text/css" : "text/javascript", text);
    }
}
