package dev.stemcall.integration.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.admin.AdminToken;
import dev.stemcall.integration.kit.Commands;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Texts;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The console of a host with two nodes: its requests, and its page in Chromium. */
class ConsoleTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private static Project project;
    private static TestHost host;
    private static ConsoleClient console;
    private static List<TestPlayer> residents;

    @BeforeAll
    static void start() {
        project = new Project()
                .write(
                        "Town.js",
                        Texts.read(Project.ROOT.resolve("integration-tests/src/test/resources/console/Town.js")))
                .set("cluster.nodes=2");
        host = project.start();
        residents = List.of(enter("ann", "High", "Ann"), enter("bob", "Low", MARKUP), enter("cy", "Mill", "Cy"));
        console = new ConsoleClient(host.server().consoleLink("olga"));
    }

    @AfterAll
    static void stop() {
        console.close();
        project.close();
    }

    private static TestPlayer connect(String name) {
        return host.connect(name + "-0123456789abcdef0123456789abcdef");
    }

    private static TestPlayer enter(String name, String street, String nick) {
        TestPlayer player = connect(name);
        player.request("Enter", street, nick);
        return player;
    }

    private static String accountOf(TestPlayer player) {
        return player.client().account();
    }

    private static JsonNode property(String account, String name) {
        return console.call("account", "account", account)
                .at("/player/properties")
                .valueStream()
                .filter(property -> property.get("name").stringValue().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> column(JsonNode page, String name) {
        return page.get("rows")
                .valueStream()
                .map(row -> row.get(name).asString())
                .toList();
    }

    @Test
    void nothingIsShownWithoutASessionAndALinkLogsInOnce() {
        String link = Commands.stemcall(
                        "console",
                        "--as",
                        "pat",
                        "--set",
                        "admin.token_file="
                                + project.folder()
                                        .resolve(project.settings().admin().tokenFile()))
                .out()
                .strip();
        String code = ConsoleClient.codeOf(link);
        assertThat(List.of("", "wrong", code))
                .allSatisfy(
                        secret -> assertThat(console.post("overview", secret).statusCode())
                                .isEqualTo(401));
        assertThat(console.get("/console/api/overview").statusCode()).isEqualTo(404);
        try (ConsoleClient second = new ConsoleClient(link)) {
            assertThat(second.call("schema").get("operator").stringValue()).isEqualTo("pat");
            assertThat(console.post("login", code).statusCode()).isEqualTo(401);
            second.call("logout");
            assertThat(second.refused("schema")).contains("not logged in");
        }
        HttpResponse<String> page = console.get("/console");
        assertThat(page.headers().firstValue("content-security-policy").orElseThrow())
                .contains("default-src 'self'", "frame-ancestors 'none'");
        assertThat(page.headers().map()).doesNotContainKeys("set-cookie", "access-control-allow-origin");
    }

    @Test
    void listsAreSearchedAndPagedOverAllNodes() {
        List<Long> ids = new ArrayList<>();
        String after = "";
        do {
            JsonNode page = console.call("objects", "family", "entity", "search", "lAMp", "after", after);
            assertThat(page.get("total").intValue()).isEqualTo(120);
            column(page, "id").forEach(id -> ids.add(Long.valueOf(id)));
            after = page.get("next").stringValue();
        } while (!after.isEmpty());
        assertThat(ids).hasSize(120).isSorted().doesNotHaveDuplicates();

        assertThat(column(console.call("objects", "family", "player"), "node")).contains("1", "2");
        assertThat(column(console.call("objects", "family", "player", "search", "ONERROR"), "name"))
                .containsExactly(accountOf(residents.get(1)));
        long mill = console.call("objects", "family", "area", "search", "mill")
                .at("/rows/0/id")
                .longValue();
        assertThat(column(console.call("objects", "family", "player", "area", mill), "name"))
                .containsExactly(accountOf(residents.get(2)));
        assertThat(console.call("objects", "family", "entity", "area", mill)
                        .get("total")
                        .intValue())
                .isEqualTo(40);
        assertThat(console.refused("objects", "family", "tree")).contains("player, area or entity");
    }

    @Test
    void anEditIsCheckedAndReachesThePlayerOnEitherNode() {
        for (TestPlayer player : List.of(connect("dan"), connect("eve"))) {
            String account = accountOf(player);
            int seen = property(account, "Gold").get("checksum").intValue();
            assertThat(console.refused("edit-account", "account", account, "property", "Gold", "value", 1L << 31))
                    .contains("Player.Gold", "outside the range");
            assertThat(console.refused("edit-account", "account", account, "property", "Golf", "value", 1))
                    .contains("no property Golf");
            console.call("edit-account", "account", account, "property", "Gold", "value", 31, "seen", seen);
            assertThat(console.refused(
                            "edit-account", "account", account, "property", "Gold", "value", 32, "seen", seen))
                    .contains("has changed since");
            assertThat(player.settle().get("Gold")).isEqualTo(31);
            assertThat(column(console.call("audit", "search", account), "outcome"))
                    .hasSize(4)
                    .element(1)
                    .isEqualTo("done");
            player.close();
        }
    }

    @Test
    void anOfflineAccountIsFoundAndEdited() {
        TestPlayer player = connect("fay");
        String account = accountOf(player);
        console.call("kick", "account", account, "reason", "a break");
        assertThat(player.closed().reason()).isEqualTo("a break");
        Wait.eventually(() -> assertThat(console.call("account", "account", account)
                        .at("/player/connection/state")
                        .asString())
                .isEqualTo("offline"));
        assertThat(console.call("accounts", "search", account).get("rows").toString())
                .contains(account);
        console.call("edit-account", "account", account, "property", "Gold", "value", 77);
        assertThat(connect("fay").settle().get("Gold")).isEqualTo(77);
        assertThat(console.refused("edit-account", "account", "nobody", "property", "Gold", "value", 1))
                .contains("never logged in");
    }

    @Test
    void anExportHasLazyValuesAndAnErasedAccountStartsAgain() {
        TestPlayer player = enter("gus", "High", "Gus");
        String account = accountOf(player);
        player.request("Dig");
        JsonNode file = JsonMapper.shared()
                .readTree(console.call("export", "account", account).get("json").stringValue());
        assertThat(file.at("/properties/Seed").asString()).isEqualTo("9007199254740993");
        assertThat(file.at("/properties/Nick").stringValue()).isEqualTo("Gus");

        assertThat(file.at("/scores/0/score").doubleValue()).isEqualTo(1234567.125);
        console.call("erase", "account", account);
        assertThat(player.closed().code()).isEqualTo(Code.REFUSED);
        assertThat(console.call("accounts", "search", account).get("rows")).isEmpty();
        assertThat(console.call("account", "account", account).at("/standing/scores"))
                .isEmpty();
        console.call("erase", "account", account);
        assertThat(connect("gus").settle().get("Nick")).isEqualTo("");
    }

    @Test
    void aBanRefusesLoginsUntilItIsLifted() {
        TestPlayer player = connect("ivy");
        String account = accountOf(player);
        console.call("ban", "account", account, "reason", "spam", "minutes", 60);
        assertThat(player.closed().reason()).contains("spam");
        assertThatThrownBy(() -> connect("ivy")).hasMessageContaining("spam");
        assertThat(column(console.call("bans", "search", account), "reason")).containsExactly("spam");
        console.call("unban", "account", account);
        assertThat(accountOf(connect("ivy"))).isEqualTo(account);
    }

    @Test
    void thePageWorksInABrowser() throws Exception {
        TestPlayer victim = enter("hal", "High", "Hal");
        victim.request("Dig");
        residents.getLast().request("Dig");
        residents.getLast().request("Wait");
        assertThat(residents.getFirst().client().requestAsync("Trip")).failsWithin(Wait.PATIENCE);
        new Node(project.folder())
                .withBrowser("chromium")
                .withHost(host.server().adminAddress().getPort())
                .with("STEMCALL_LINK", host.server().consoleLink("ida"))
                .with("STEMCALL_TOKEN", AdminToken.read(project.settings()))
                .with("STEMCALL_VICTIM", accountOf(victim))
                .test("console.test.js");
    }
}
