package dev.stemcall.host.console;

import dev.stemcall.contract.json.ContractJson;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Property;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The page's requests about the scripts: their declarations, admin handlers and reloading. Any thread but a node's. */
final class ScriptsApi {
    record PropertyJson(String name, JsonNode type, String sync, String persist) {}

    private final ConsoleHost host;
    private final ClusterQueries cluster;
    private final AuditLog audit;
    private final long handlerMillis;

    ScriptsApi(ConsoleHost host, ClusterQueries cluster, AuditLog audit, long handlerMillis) {
        this.host = host;
        this.cluster = cluster;
        this.audit = audit;
        this.handlerMillis = handlerMillis;
    }

    Map<String, Endpoint> endpoints() {
        return Map.of(
                "schema", this::schema,
                "handlers", _ -> cluster.ask(new Query.Handlers()),
                "run", this::run,
                "reload", this::reload);
    }

    private Object schema(ApiRequest request) {
        Contract contract = host.contract();
        Map<String, List<PropertyJson>> kinds = new LinkedHashMap<>();
        contract.kinds()
                .forEach(kind -> kinds.put(
                        kind.name(),
                        kind.properties().stream().map(ScriptsApi::json).toList()));
        return Map.of(
                "operator", request.operator().name(),
                "types", ContractJson.types(contract),
                "kinds", kinds,
                "leaderboards", contract.leaderboards(),
                "queues", contract.queues());
    }

    private static PropertyJson json(Property property) {
        return new PropertyJson(
                property.name(),
                ContractJson.type(property.type()),
                property.sync().name(),
                property.persist().name());
    }

    private Object run(ApiRequest request) {
        String name = request.text("name");
        JsonNode given = request.arguments().path("arguments");
        List<String> arguments = given.valueStream().map(JsonNode::stringValue).toList();
        return audit.record(
                request.operator(),
                "run",
                name,
                given.toString(),
                () -> Map.of("json", ClusterQueries.await(host.admin(name, arguments), handlerMillis)));
    }

    private Object reload(ApiRequest request) {
        return audit.record(request.operator(), "reload", "scripts", "", () -> {
            List<String> changes = host.reload(false);
            if (!host.unfinishedHooks().isEmpty()) {
                throw new Failure(Code.SCRIPT_ERROR, "the new scripts are live, but " + host.unfinishedHooks());
            }
            return Map.of("changes", changes);
        });
    }
}
