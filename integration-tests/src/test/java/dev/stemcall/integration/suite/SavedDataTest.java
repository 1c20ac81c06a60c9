package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.integration.kit.Commands;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.SqliteFile;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of saved data when declarations change, or a load fails. */
class SavedDataTest extends OnBothBackends {
    private static final String FIRST = """
            RefType Item(string name)
            Property Player int32 Gold Sync Owner Persist
            Property Player Item[] Bag Sync Owner Persist
            Entity Chest Persist
            Property Area int32 Chests Persist
            """;

    /** Gold is text now. */
    private static final String MISFIT = FIRST.replace("int32 Gold", "string Gold");

    private Project project;
    private SqliteFile database;

    @BeforeEach
    void makeProject() {
        project = project();
        database = new SqliteFile(project);
    }

    /** {@code migrate} is the hook's body, which reads the same in both languages. */
    private Project game(String tags, String migrate) {
        return project.script(
                "Game", language, tags + """
                RemoteRequest Server Fill() -> void
                RemoteRequest Server Spawn() -> void
                RemoteRequest Server Enter() -> int32
                RemoteRequest Server Give(string account) -> void
                RemoteRequest Server Remember(string account) -> void
                RemoteRequest Server Rob() -> void
                RemoteCall Node Gift(int32 amount) On Player""", """
                on: { login: (account) => ({ account }), async migrate(object, saved) { %s } },
                server: {
                  async Fill(player) { await Host.area('home').add(player); player.Gold = 7; player.Bag.push({ name: 'axe' }); Host.area('home').Chests = 2; },
                  Spawn(_) { Host.area('home').spawn('Chest'); },
                  async Enter(player) { await Host.area('home').add(player); return Host.area('home').entities.length; },
                  Give: (_, account) => Host.account(account).NodeCall.Gift(5),
                  Remember(_, account) { globalThis.victim = Host.findPlayer(account); },
                  Rob(player) { player.Gold += globalThis.victim.Gold; globalThis.victim.Gold = 0; },
                },
                node: { Gift(player, amount) { player.Gold += amount; } }""".formatted(migrate.replace("AWAIT", "await ")), """
                static Player victim
                @On Map login(String account) { [account: account] }
                @On void migrate(object, SavedValues saved) { %s }
                @ServerRemoteCall void Fill(Player player) {
                    Host.await(Host.area('home').add(player)); player.Gold = 7; player.Bag.add([name: 'axe']); Host.area('home').Chests = 2
                }
                @ServerRemoteCall void Spawn(Player p) { Host.area('home').spawn('Chest') }
                @ServerRemoteCall int Enter(Player player) { Host.await(Host.area('home').add(player)); Host.area('home').entities.size() }
                @ServerRemoteCall void Give(Player p, String account) { Host.account(account).NodeCall.Gift(5) }
                @ServerRemoteCall void Remember(Player p, String account) { victim = Host.findPlayer(account) }
                @ServerRemoteCall void Rob(Player player) { player.Gold += victim.Gold; victim.Gold = 0 }
                @NodeRemoteCall void Gift(Player player, int amount) { player.Gold += amount }""".formatted(
                                migrate.replace("AWAIT", "Host.await")));
    }

    /** Ann has gold and an axe, and the area has a count of chests. */
    private TestHost filled(String tags) {
        TestHost host = game(tags, "").start();
        host.connect("ann").request("Fill");
        return host;
    }

    private TestHost filledAndLeft() {
        TestHost host = filled(FIRST);
        host.dismissClients();
        host.awaitPlayers(0);
        return host;
    }

    private Commands.Result check() {
        return stemcall("check", project.scripts(), "--storage", "--set", "storage.url=sqlite:" + database.path());
    }

    @Test
    void aValueThatDoesNotFitFailsItsLoadUntilMigrateConvertsIt() {
        TestHost host = filledAndLeft();
        List<String> before = database.saved();
        game(MISFIT, "");
        assertThat(check().err())
                .contains("the account \"ann\"", "Player.Gold", "1 of 2 saved objects can't be loaded");
        assertThat(host.reload())
                .anyMatch(line -> line.startsWith("migration: saved values of Player.Gold may not fit"));

        assertThat(assertFails(Code.SCRIPT_ERROR, () -> host.connect("ann"))).isEqualTo("saved data can't be loaded");
        assertThat(log.await("stays on disk as it was")).contains("\"ann\"", "Player.Gold");

        game(
                MISFIT,
                "object.Gold = 'gold ' + saved.get('Gold'); saved.delete('Gold'); Host.storage.put('migrated', true)");
        assertThat(check().out()).contains("ok: ", "2 saved objects");
        host.server().awaitRest();
        assertThat(database.saved()).isEqualTo(before);
        assertThat(database.run("SELECT key FROM stemcall_values")).isEmpty();
        host.reload();
        assertThat(host.connect("ann").get("Gold")).isEqualTo("gold 7");
    }

    @Test
    void aCorruptValueFailsItsLoadAndStays() {
        filled(FIRST).close();
        database.run("UPDATE stemcall_saved SET value = x'0163' WHERE CAST(property AS TEXT) IN ('Bag', 'Chests')");
        List<String> before = database.saved();

        try (TestHost host = project.start()) {
            assertFails(Code.SCRIPT_ERROR, () -> host.connect("ann"));
            assertFails(Code.SCRIPT_ERROR, () -> host.connect("bob").request("Fill"));
        }

        assertThat(log.await("\"ann\"")).contains("Bag is corrupt");
        assertThat(log.await("\"home\"")).contains("Chests is corrupt");
        assertThat(database.saved())
                .filteredOn(row -> !row.startsWith("player:bob"))
                .isEqualTo(before);
    }

    @Test
    void aReloadConvertsLiveValuesOrIsCancelled() {
        TestHost host = filled(FIRST);
        game(MISFIT, "");
        assertThatThrownBy(host::reload).hasMessageContainingAll("Player.Gold", "migrate");
        game(MISFIT, "saved.delete('Gold'); AWAIT(Host.sleep(1))");
        assertThatThrownBy(host::reload).hasMessageContainingAll("Player.Gold", "migrate failed");
        assertThat(log.text()).contains("must not await");

        String renamed =
                FIRST.replace("string name", "string name, int32 level = 3").replace("int32 Gold", "int32 Coins = 1");
        game(renamed, "object.Coins += saved.get('Gold'); saved.delete('Gold')");
        assertThat(host.reload()).contains("compatible: saved values of Player.Bag are converted, and nothing is lost");
        host.server().awaitRest();
        host.server().crash();

        TestPlayer ann = project.start().connect("ann");
        assertThat(ann.get("Coins")).isEqualTo(8);
        assertThat(ann.get("Bag").toString()).contains("axe", "3");
        assertThat(database.saved()).noneMatch(row -> row.contains(" Gold "));
    }

    @Test
    void undeclaredValuesStayUntilMigrateTakesThemOnce() {
        filled(FIRST).close();
        String fewer = FIRST.replace("Property Area int32 Chests Persist", "");
        try (TestHost host = game(fewer, "").start()) {
            assertThat(host.connect("ann").request("Enter")).isEqualTo(0);
            assertThat(check().err()).contains("Area.Chests is not declared Persist");
        }

        game(
                fewer,
                "if (saved.get('Chests') == 2) { object.spawn('Chest'); object.spawn('Chest'); saved.delete('Chests') }");
        for (int start = 0; start < 2; start++) {
            try (TestHost host = project.start()) {
                assertThat(host.connect("ann").request("Enter")).isEqualTo(2);
            }
        }
    }

    @Test
    void aReloadThatAddsPersistSavesWhatIsAlive() {
        TestHost host = filled(FIRST.replace(" Persist", ""));
        TestPlayer bob = host.connect("bob");
        bob.request("Spawn");
        game(FIRST, "");
        host.reload();
        bob.request("Spawn");
        host.server().crash();

        TestPlayer ann = project.start().connect("ann");
        assertThat(ann.get("Gold")).isEqualTo(7);
        assertThat(ann.request("Enter")).isEqualTo(2);
    }

    @Test
    void aDurableCallThatFailsIsKeptForTheNextReload() {
        TestHost host = filledAndLeft();
        project.edit(
                language.file("Game"), "player.Gold += amount", "player.Gold += amount; throw new Refusal('closed')");
        host.reload();
        host.connect("bob").request("Give", "ann");
        assertThat(log.await("A durable call to")).contains("ann", "closed");

        game(FIRST, "")
                .edit(language.file("Game"), "Gift(int32 amount)", "Gift(int32 amount, bool wrapped)")
                .edit(
                        language.file("Game"),
                        language.pick("Gift(player, amount)", "int amount)"),
                        language.pick("Gift(player, amount, wrapped)", "int amount, boolean wrapped)"));
        host.reload();
        Wait.until(() -> database.run("SELECT id FROM stemcall_calls").isEmpty(), log::text);
        assertThat(host.connect("ann").get("Gold")).isEqualTo(12);
    }

    @Test
    void nothingIsTakenFromAPlayerWhoHasLeft() {
        TestHost host = filled(FIRST);
        TestPlayer thief = host.connect("thief");
        thief.request("Remember", "ann");
        host.connect("ann");

        assertFails(Code.SCRIPT_ERROR, () -> thief.request("Rob"));
        assertThat(log.await("could not be saved")).contains("Player.Gold", "Host.account");
        assertThat(thief.settle().get("Gold")).isEqualTo(0);
    }
}
