package dev.stemcall.integration.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawHttp;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The manual's webhook, and the modules that pages share with the server. */
class ServicesTest {
    private static final String SECRET = "the provider's secret";
    private static final String MOVE = "export const step = (x: number): number => x + 1;\n";

    @AutoClose
    private final Project project = new Project();

    private static String pay(TestHost host, String secret, String body) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), "HmacSHA256"));
        String signature = HexFormat.of().formatHex(mac.doFinal(body.getBytes(StandardCharsets.UTF_8)));
        return RawHttp.send(host.port(), "POST /hooks/pay", body, "X-Signature: " + signature);
    }

    private static String get(TestHost host, String path) {
        return RawHttp.send(host.port(), "GET " + path, "");
    }

    @Test
    void theWebhookPaysEachSignedOrderOnce() throws GeneralSecurityException {
        TestHost host = project.writeExamples("guide/leaderboards-and-payments.md")
                .set("game.webhook_secret=" + SECRET)
                .write(
                        "Login.js",
                        "import { namespace } from 'stemcall'; export default namespace('Login', { on: { login: (account) => ({ account }) } });")
                .start();
        String order = "{ \"order\": \"a\",  \"account\": \"ann\", \"gems\": 5 }";
        assertThat(pay(host, "a guess", order)).startsWith("HTTP/1.1 401");
        assertThat(RawHttp.send(host.port(), "POST /hooks/pay", order)).startsWith("HTTP/1.1 401");
        host.connect("ann").close();
        host.awaitPlayers(0);
        for (String sent : List.of(order, order, order.replace("\"a\"", "\"b\""))) {
            assertThat(pay(host, SECRET, sent)).startsWith("HTTP/1.1 200");
        }
        TestPlayer ann = host.connect("ann");
        Wait.until(() -> (Integer) ann.get("Gems") >= 10, () -> ann.get("Gems"));
        host.server().awaitRest();
        assertThat(ann.settle().get("Gems")).isEqualTo(10);
    }

    @Test
    void sharedModulesAreServedWithoutTypesAndOnlyIfAskedFor() {
        project.write("shared/move.ts", MOVE)
                .write("shared/map.json", "[1]")
                .write("shared/notes.txt", "private")
                .write("shared/.hidden.json", "\"private\"")
                .write("lib/keys.js", "export const key = 'private';");
        try (TestHost closed = project.start()) {
            assertThat(get(closed, "/shared/move.ts")).startsWith("HTTP/1.1 404");
        }
        TestHost host = project.set("listen.serve_shared=true").start();
        for (String name : List.of("move.ts", "move.js", "move")) {
            assertThat(get(host, "/shared/" + name))
                    .contains("text/javascript", "x + 1")
                    .doesNotContain("number");
        }
        assertThat(get(host, "/shared/map.json")).contains("application/json").endsWith("[1]");
        for (String name : List.of("notes.txt", ".hidden.json", "../lib/keys.js", "%2e%2e/lib/keys.js", "")) {
            assertThat(get(host, "/shared/" + name)).startsWith("HTTP/1.1 404");
        }
        project.write("shared/move.ts", MOVE.replace("+ 1", "+ 2"));
        host.reload();
        assertThat(get(host, "/shared/move.ts")).contains("x + 2");
    }
}
