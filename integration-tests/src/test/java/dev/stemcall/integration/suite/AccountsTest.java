package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertCode;
import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.stemcall.client.Client;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.CuttingProxy;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Guests beside tokens, links and bans. */
class AccountsTest extends OnBothBackends {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";

    private Project game(Project project) {
        return project.script("Accounts", language, """
                Property Player int32 Gold Sync Owner Persist
                RemoteRequest Server Link(string token) -> string
                RemoteRequest Server Give(string account) -> void
                RemoteRequest Server Ban(string account, int32 seconds) -> void
                RemoteRequest Server Unban(string account) -> void
                RemoteCall Node Gift() On Player""", """
                server: {
                  Link: (player, token) => player.link(token).then(() => 'linked', (e) => e.code + ' ' + e.message),
                  Give: (_, account) => Host.account(account).NodeCall.Gift(),
                  async Ban(_, account, seconds) {
                    if (seconds < 0) { Host.ban(account, 'Rude.'); throw new Refusal('undone'); }
                    await Host.ban(account, 'Cheating.', seconds ? Date.now() + seconds * 1000 : null);
                  },
                  Unban: (_, account) => Host.unban(account),
                },
                node: { Gift(player) { player.Gold++; } }""", """
                @ServerRemoteCall String Link(Player player, String token) {
                    try { Host.await(player.link(token)); 'linked' } catch (Failure e) { "$e.code $e.message" }
                }
                @ServerRemoteCall void Give(Player p, String account) { Host.account(account).NodeCall.Gift() }
                @ServerRemoteCall void Ban(Player p, String account, int seconds) {
                    if (seconds < 0) { Host.ban(account, 'Rude.'); throw new Refusal('undone') }
                    Host.await(Host.ban(account, 'Cheating.', seconds ? java.time.Instant.now().plusSeconds(seconds) : null))
                }
                @ServerRemoteCall void Unban(Player p, String account) { Host.await(Host.unban(account)) }
                @NodeRemoteCall void Gift(Player player) { player.Gold++ }""");
    }

    @Override
    protected TestHost start(Project project) {
        return game(project)
                .set("cluster.nodes=2", "auth.also_guests=true", "auth.jwt_secret=" + SECRET)
                .start(ServerBuilder::manualClock);
    }

    private static String jwt(String subject) {
        SignedJWT jwt = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject(subject)
                        .expirationTime(Date.from(Instant.now().plusSeconds(3600)))
                        .build());
        try {
            jwt.sign(new MACSigner(SECRET));
        } catch (JOSEException e) {
            throw new AssertionError(e);
        }
        return jwt.serialize();
    }

    @Test
    void aBadJwtNeverBecomesAGuestAndNoSubjectPosesAsOne() {
        String guest = host().connect("a guest's long random token").client().account();
        assertThat(guest).startsWith("guest-");
        assertThat(host().connect(jwt("ann")).client().account()).isEqualTo("ann");
        for (String token : List.of(jwt("ann") + "x", jwt("ann").substring(0, 40), jwt(guest))) {
            assertFails(Code.UNAUTHENTICATED, () -> host().connect(token));
        }
    }

    @Test
    void aLinkedIdentityMeansTheGuestsAccount() {
        for (String token : List.of("the token of a guest who links", "")) {
            String identity = "new" + token.length();
            TestPlayer guest = host().connect(token);
            guest.request("Give", identity);
            assertThat(guest.request("Link", jwt(identity))).isEqualTo("linked");
            Wait.until(() -> guest.get("Gold").equals(1), log::text);

            TestPlayer again = host().connect(jwt(identity));
            assertCode(Code.REPLACED, guest.closed());
            assertThat(again.client().account()).isEqualTo(guest.client().account());
            again.request("Give", identity);
            Wait.until(() -> again.get("Gold").equals(2), log::text);
        }
        assertThat(assertFails(Code.UNAUTHENTICATED, () -> host().connect("the token of a guest who links")))
                .contains("retired");
    }

    @Test
    void aLinkThatFailsChangesNothing() {
        host().connect(jwt("veteran")).close();
        host().awaitPlayers(0);
        TestPlayer guest = host().connect("the token of an unlucky guest");
        guest.request("Ban", "outlaw", 0);

        assertThat((String) guest.request("Link", jwt("veteran")))
                .startsWith("Refused")
                .contains("logged in before");
        assertThat((String) guest.request("Link", jwt("outlaw")))
                .startsWith("Refused")
                .contains("banned");
        assertThat((String) guest.request("Link", jwt("forged") + "x")).startsWith("Unauthenticated");
        assertThat((String) guest.request("Link", "the token of another guest")).startsWith("Unauthenticated");
        assertThat(host().connect("the token of an unlucky guest").client().account())
                .isEqualTo(guest.client().account());
    }

    @Test
    void aBanKicksOnEveryNodeUntilItEnds() {
        TestPlayer judge = host().connect();
        List<TestPlayer> cheats = List.of(host().connect(jwt("cheat0")), host().connect(jwt("cheat1")));
        judge.request("Ban", "cheat0", 60_000);
        assertFails(Code.REFUSED, () -> judge.request("Ban", "cheat1", -1));

        assertThat(assertCode(Code.REFUSED, cheats.get(0).closed())).isEqualTo("Cheating.");
        assertThat(assertCode(Code.REFUSED, cheats.get(1).closed())).isEqualTo("Rude.");
        assertThat(assertFails(Code.REFUSED, () -> host().connect(jwt("cheat0"))))
                .isEqualTo("Cheating.");
        host().server().advanceClock(60_001_000);
        assertThat(host().connect(jwt("cheat0")).client().account()).isEqualTo("cheat0");
        assertFails(Code.REFUSED, () -> host().connect(jwt("cheat1")));
        judge.request("Unban", "cheat1");
        assertThat(host().connect(jwt("cheat1")).client().account()).isEqualTo("cheat1");
    }

    @Test
    void aGuestResumesBesideJwtsUntilItIsBanned() throws IOException {
        try (CuttingProxy proxy = new CuttingProxy(host().port());
                Client guest = Client.builder(proxy.url("tcp"))
                        .contract(host().server().contract())
                        .token("the token of a guest on a bad link")
                        .connect()) {
            guest.dropLink();
            Wait.of(guest.requestAsync("Unban", "nobody"));

            proxy.down(true);
            host().connect().request("Ban", guest.account(), 0);
            proxy.down(false);
            assertThat(assertCode(Code.REFUSED, Wait.of(guest.closed()))).isEqualTo("Cheating.");
        }
    }

    @Test
    void aGameThatSavesNothingNeedsADatabaseOnlyOnceItBans() throws IOException {
        Project project = game(project()).edit(language.file("Accounts"), " Persist", "");
        String token = "the token of a cheating guest";
        try (TestHost host = project.start()) {
            TestPlayer cheat = host.connect(token);
            assertThat(project.folder().resolve("data/stemcall.db")).doesNotExist();
            host.connect().request("Ban", cheat.client().account(), 0);
            assertFails(Code.REFUSED, () -> host.connect(token));
        }
        try (TestHost restarted = project.start()) {
            assertThat(assertFails(Code.REFUSED, () -> restarted.connect(token)))
                    .isEqualTo("Cheating.");
        }
        int closedPort;
        try (ServerSocket reserved = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closedPort = reserved.getLocalPort();
        }
        TestHost cutOff = project.set("storage.url=postgresql://game@127.0.0.1:" + closedPort + "/game?sslmode=disable")
                .start();
        assertThat(cutOff.connect("the token of an honest guest").client().account())
                .startsWith("guest-");
    }
}
