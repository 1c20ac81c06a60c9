package dev.stemcall.cli.browser;

import dev.stemcall.client.typescript.TypeScriptGenerator;
import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.model.HttpRoute;
import dev.stemcall.host.Server;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.host.admin.ServerStats;
import dev.stemcall.host.console.WebFiles;
import dev.stemcall.host.execution.RecentErrors;
import dev.stemcall.host.net.Resource;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.json.JsonMapper;

/** {@code /playground}. It shows file names and load errors, so only {@code dev} serves it. */
public final class Playground {
    /**
     * What the page polls.
     *
     * @param load changes with each save and each restart
     * @param client changes when {@code /stemcall.js} does
     */
    record State(String load, String client, List<HttpRoute> routes, List<LoadError> problems) {}

    record LoadError(String where, String message) {}

    private static final List<String> FILES = List.of(
            "calls.css",
            "page.css",
            "players.css",
            "call-form.js",
            "call-list.js",
            "form-frame.js",
            "host-watch.js",
            "remembered.js",
            "route-form.js",
            "main.js",
            "player-panel.js",
            "spelling.js",
            "traffic-log.js",
            "world-tree.js");

    private Playground() {}

    /** The page needs the {@link BrowserClient} too. */
    public static ServerBuilder addTo(ServerBuilder host) {
        FILES.forEach(name -> host.resource("/playground/" + name, _ -> file(name)));
        WebFiles.SHARED.forEach(
                path -> host.resource(path, _ -> WebFiles.find(path).orElseThrow()));
        return host.resource("/playground", _ -> file("index.html"))
                .resource("/playground/", _ -> file("index.html"))
                .resource("/playground/state.json", Playground::state)
                .liveResource("/playground/errors.json", Playground::errors);
    }

    /** The page's files lie beside the client's runtime, which they import. */
    private static Resource file(String name) {
        return WebFiles.text(name, Templates.text(TypeScriptGenerator.class, "playground/" + name));
    }

    private static Resource state(Server server) {
        List<LoadError> problems = server.loadProblems().stream()
                .map(problem -> new LoadError(problem.origin().toString(), problem.message()))
                .toList();
        ServerStats stats = server.stats();
        return json(new State(
                ProcessHandle.current().pid() + "/" + (stats.reloads() + stats.failedReloads()),
                UUID.nameUUIDFromBytes(BrowserClient.module(server).body()).toString(),
                server.contract().routes(),
                problems));
    }

    private static Resource errors(Server server) {
        return json(server.recentErrors().stream()
                .filter(RecentErrors.Entry::current)
                .toList());
    }

    private static Resource json(Object value) {
        return Resource.text("application/json", JsonMapper.shared().writeValueAsString(value));
    }
}
