package dev.stemcall.host;

import dev.stemcall.contract.json.ContractJson;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.embedding.JavaBackend;
import dev.stemcall.host.embedding.JavaNamespace;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.net.Lag;
import dev.stemcall.host.net.Resource;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.host.settings.SetupError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sets a host up. Unless told otherwise it serves {@code scripts}, with the settings of stemcall.toml and the environment. One thread at a time. */
public final class ServerBuilder {
    private final Map<String, ResourceMaker> resources = new HashMap<>();
    private final List<JavaNamespace> namespaces = new ArrayList<>();
    private Path scripts = Path.of("scripts");
    private @Nullable Settings settings;
    private Consumer<Problem> errorListener = _ -> {};
    private @Nullable TestDoubles doubles;
    private Lag lag = Lag.NONE;
    private Clock clock = Clock.SYSTEM;
    private boolean development;
    private boolean inspect;
    private boolean manualClock;

    ServerBuilder() {
        resource("/contract.json", server -> Resource.text("application/json", ContractJson.write(server.contract())));
    }

    public ServerBuilder scripts(Path folder) {
        scripts = folder;
        return this;
    }

    /** Adds tags and handlers written in Java, which load beside the scripts. */
    public ServerBuilder namespace(JavaNamespace namespace) {
        namespaces.add(namespace);
        return this;
    }

    public ServerBuilder settings(Settings chosen) {
        settings = chosen;
        return this;
    }

    /** Whether callers learn why a script failed, and browsers are told to keep no copies. */
    public ServerBuilder development(boolean on) {
        development = on;
        return this;
    }

    /** Whether a debugger may attach. Scripts then have no time limits. */
    public ServerBuilder inspect(boolean on) {
        inspect = on;
        return this;
    }

    /** Delays every client's link, as a real network would. */
    public ServerBuilder lag(Lag added) {
        lag = added;
        return this;
    }

    /** Makes scripts' timers move only with {@link Server#advanceClock}. */
    public ServerBuilder manualClock() {
        manualClock = true;
        return this;
    }

    /** Replaces the clock by which nodes date state, measure links and keep time limits. */
    public ServerBuilder clock(Clock chosen) {
        clock = chosen;
        return this;
    }

    /** Lets a test log in as any account, and answer the scripts' fetches. */
    public ServerBuilder testDoubles(TestDoubles chosen) {
        doubles = chosen;
        return this;
    }

    /** Called for each error that a script doesn't catch, and each time limit that a script exceeds. It runs on a node's thread. */
    public ServerBuilder onScriptError(Consumer<Problem> listener) {
        errorListener = listener;
        return this;
    }

    /** Serves something from memory at a path of the main port. It is made when first asked for after each load. */
    public ServerBuilder resource(String path, Function<Server, Resource> maker) {
        resources.put(path, new ResourceMaker(maker, true));
        return this;
    }

    /** Like {@link #resource}, but made for each request, on a node's thread. */
    public ServerBuilder liveResource(String path, Function<Server, Resource> maker) {
        resources.put(path, new ResourceMaker(maker, false));
        return this;
    }

    /**
     * Loads the scripts, runs their {@code start} hooks, and listens.
     *
     * @throws LoadFailed for faults in the scripts
     * @throws StartFailed for a port, a key or a setting that can't be used
     */
    public Server start() {
        try {
            Settings chosen =
                    settings != null ? settings : SettingsLoader.load(Path.of(""), System.getenv(), List.of());
            return RunningServer.start(
                    scripts,
                    List.of(new JavaBackend(namespaces)),
                    chosen,
                    new RunMode(development, inspect, manualClock, errorListener),
                    doubles,
                    lag,
                    clock,
                    Map.copyOf(resources));
        } catch (SetupError e) {
            throw new StartFailed(e);
        }
    }
}
