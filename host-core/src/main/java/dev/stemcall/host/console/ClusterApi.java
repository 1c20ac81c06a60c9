package dev.stemcall.host.console;

import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.execution.RecentErrors;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page's requests about the nodes and their live objects. Any thread but a node's. */
final class ClusterApi {
    private static final int MAX_SEARCH_CHARS = 200;

    /** @param next where the following page starts, or empty */
    record Listing(List<ObjectRow> rows, int total, String next, List<Long> silent) {}

    private final ConsoleHost host;
    private final ClusterQueries cluster;
    private final AuditLog audit;

    ClusterApi(ConsoleHost host, ClusterQueries cluster, AuditLog audit) {
        this.host = host;
        this.cluster = cluster;
        this.audit = audit;
    }

    Map<String, Endpoint> endpoints() {
        return Map.of(
                "overview",
                _ -> overview(),
                "errors",
                _ -> errors(),
                "queues",
                _ -> queues(),
                "objects",
                this::objects,
                "object",
                request -> listing(cluster.askAll(new Query.Inspect(request.number("id")))),
                "edit-object",
                this::edit);
    }

    private Object overview() {
        ClusterQueries.Answers<NodeReport> reports = cluster.askAll(new Query.Overview());
        List<String> problems = Stream.of(
                        host.faults().stream(),
                        Stream.ofNullable(host.storageProblem()),
                        host.unfinishedHooks().stream().map(Problem::toString),
                        host.loadProblems().stream().map(problem -> "The latest reload failed: " + problem))
                .flatMap(lines -> lines)
                .toList();
        return Map.of("nodes", reports.answers(), "silent", reports.silent(), "problems", problems);
    }

    private Object errors() {
        ClusterQueries.Answers<Query.ErrorList> lists = cluster.askAll(new Query.Errors());
        return Map.of(
                "rows", RecentErrors.merged(lists.answers().stream().flatMap(list -> list.entries().stream())),
                "silent", lists.silent());
    }

    private Object queues() {
        ClusterQueries.Answers<Query.QueueList> lists = cluster.askAll(new Query.Queues());
        return Map.of(
                "rows",
                lists.answers().stream().flatMap(list -> list.queues().stream()).toList(),
                "silent",
                lists.silent());
    }

    private Listing objects(ApiRequest request) {
        String text = request.text("search").strip();
        if (text.length() > MAX_SEARCH_CHARS) {
            throw Failure.malformed("a search can have at most " + MAX_SEARCH_CHARS + " characters");
        }
        return listing(cluster.askAll(
                new Query.Search(request.text("family"), text, request.number("area"), request.number("after"))));
    }

    private static Listing listing(ClusterQueries.Answers<ObjectPage> pages) {
        ObjectPage page = ObjectPage.merge(pages.answers());
        Page<ObjectRow> shown = Page.of(page.rows(), ObjectPage.SIZE, row -> Long.toString(row.id()));
        return new Listing(shown.rows(), page.total(), shown.next(), pages.silent());
    }

    private Object edit(ApiRequest request) {
        Assignment assignment = request.assignment();
        long id = request.number("id");
        ObjectRow object = listing(cluster.askAll(new Query.Inspect(id))).rows().stream()
                .findFirst()
                .orElseThrow(() -> new Failure(Code.NOT_FOUND, "the object is gone"));
        String target = (object.kind() + " #" + id + " " + object.name()).strip();
        return audit.record(
                request.operator(),
                "edit",
                target,
                assignment.toString(),
                () -> cluster.ask(object.node(), new Query.Edit(id, assignment)));
    }
}
