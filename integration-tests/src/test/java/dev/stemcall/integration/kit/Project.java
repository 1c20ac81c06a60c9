package dev.stemcall.integration.kit;

import dev.stemcall.host.Server;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.integration.services.NpmPackages;
import dev.stemcall.integration.services.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A working directory of its own, with a scripts folder. Closing it ends what it started. Belongs to the test's thread. */
public final class Project implements AutoCloseable {
    public static final Path ROOT = Path.of(System.getProperty("stemcall.root"));
    public static final Path SAMPLE = ROOT.resolve("scripts");
    public static final Path SCENARIO = ROOT.resolve("clients/scenario/scripts");

    private final Path folder;
    private final List<String> overrides = new ArrayList<>(Wait.TIMEOUTS);
    private final Deque<Runnable> endings = new ArrayDeque<>();

    public Project() {
        this("stemcall-project");
    }

    /** In a folder whose name begins like this. */
    public Project(String name) {
        folder = Texts.newFolder(name);
        overrides.add("listen.port=0");
    }

    public Path folder() {
        return folder;
    }

    public Path scripts() {
        return folder.resolve("scripts");
    }

    /** Overrides settings, each as {@code key=value}. */
    public Project set(String... settings) {
        overrides.addAll(List.of(settings));
        return this;
    }

    public Settings settings() {
        return SettingsLoader.load(folder, Map.of(), overrides);
    }

    /** Saves a file under the scripts folder. */
    public Project write(String name, String text) {
        Texts.write(scripts().resolve(name), text);
        return this;
    }

    /** Installs npm packages that the checkout has. */
    public Project install(String... packages) {
        try {
            NpmPackages.install(ROOT, folder, packages);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    /** Saves the scripts that a page of the manual shows. */
    public Project writeExamples(String page) {
        Manual.scripts(page).forEach(this::write);
        return this;
    }

    public Project edit(String name, String before, String after) {
        String text = Texts.read(scripts().resolve(name));
        if (!text.contains(before)) {
            throw new AssertionError(name + " has no '" + before + "'");
        }
        return write(name, text.replace(before, after));
    }

    public Project delete(String name) {
        Texts.delete(scripts().resolve(name));
        return this;
    }

    /** Adds one script of a pair in the resources' suite folder. The pair's tags go last, so that lines keep their numbers. */
    public Project pair(String stem, Language language) {
        return write(language.file(stem), Texts.resource(language.file(stem)) + Texts.resource(stem + ".tags"));
    }

    /** Adds a short script: the sections of a JavaScript namespace or the body of a Groovy class, from line 2 on. */
    public Project script(String stem, Language language, String tags, String sections, String members) {
        String code = language.pick(
                "import { Host, Refusal, namespace } from 'stemcall'; export default namespace('%s', {\n%s\n});\n"
                        .formatted(stem, sections),
                "class %s {\n%s\n}\n".formatted(stem, members));
        return write(language.file(stem), code + tags.replaceAll("(?m)^(?=.)", "///@ ") + "\n");
    }

    public TestHost start() {
        return start(builder -> builder);
    }

    /** Starts a host in this JVM, such as with {@code ServerBuilder::manualClock}. */
    public TestHost start(UnaryOperator<ServerBuilder> options) {
        TestHost host =
                new TestHost(options.apply(Server.builder().scripts(scripts()).settings(settings()))
                        .start());
        endings.push(host::close);
        return host;
    }

    /** Starts a host in this JVM on scripts that are kept elsewhere. */
    public TestHost serve(Path scripts) {
        return start(builder -> builder.scripts(scripts));
    }

    /** Starts a command here in a JVM of its own, with a small heap, patient time-outs and its two streams apart. */
    public Launched command(String... words) {
        Launched launched = Launched.fromClassPath(folder, List.of(words));
        endings.push(launched::close);
        return launched;
    }

    /** Starts the packaged launcher here, with this project's settings and these JVM options. */
    public Launched launch(String javaOptions, String... words) {
        List<String> line = new ArrayList<>(List.of(words));
        overrides.forEach(setting -> line.addAll(List.of("--set", setting)));
        Launched launched = Launched.start(folder, javaOptions, line);
        endings.push(launched::close);
        return launched;
    }

    /** Runs commands here as a user types them, up to the first that fails. This project's settings are in the environment. */
    public Launched shell(String commands) {
        StringBuilder text = new StringBuilder("set -e\n");
        Launched.variables(overrides).forEach((name, value) -> text.append("export %s='%s'\n".formatted(name, value)));
        Path script = folder.resolve("commands-" + endings.size() + ".sh");
        Texts.write(script, text + commands);
        Launched launched = Launched.bash(folder, Programs.QUICK_START, script, List.of());
        endings.push(launched::close);
        return launched;
    }

    /** Runs {@link #shell} commands that must succeed, and gives their output. */
    public String run(String commands) {
        return shell(commands).exitsWith(0).output();
    }

    @Override
    public void close() {
        while (!endings.isEmpty()) {
            endings.pop().run();
        }
        Texts.delete(folder);
    }
}
