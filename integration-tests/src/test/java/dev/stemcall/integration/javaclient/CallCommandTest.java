package dev.stemcall.integration.javaclient;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.Client;
import dev.stemcall.integration.kit.Commands.Result;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Wait;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallCommandTest {
    @AutoClose
    private static final Project SHARED = new Project();

    private static final TestHost HOST = SHARED.serve(Project.SCENARIO);

    private static Result call(String words) {
        return stemcall((Object[]) ("call --port " + HOST.port() + " " + words).split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            Add 2 -5 | -3
            Nothing | null
            NextSigned 342161316540874753 | 342161316540874754
            NextUnsigned 18446744073709551614 | 18446744073709551615
            EchoString 007 | "007"
            EchoString "a\\nb" | "a\\nb"
            EchoString @file | "@file"
            EchoStringOrNull null | null
            EchoFaction Blue | "Blue"
            EchoFloat32 0.1 | 0.1
            EchoAny {"a":[1,2.5]} | {"a":[1,2.5]}
            EchoUint8Array [0,255] | [0,255]
            EchoInt64ToString {"9007199254740993":"x"} | {"9007199254740993":"x"}
            EchoItem {"name":"bag","tags":[1]} | {"name":"bag","tags":[1],"inner":null}
            Buy 3 --wait 50 | {"call":"Receipt","arguments":{"n":3}}
            """)
    void printsJson(String words, String printed) {
        assertThat(call(words)).isEqualTo(new Result(0, printed + "\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Refuse never | 1 | Refused: never
            Guarded | 1 | Forbidden
            KickMe bye | 1 | Refused: bye
            Nope | 1 | no Server call Nope; it has [Add,
            Leave | 1 | is declared On Room
            Add 1 | 2 | Add takes 2 arguments [int32 a, int32 b], got 1
            Add 1 two | 2 | argument b: expected JSON for int32
            Add 1 2.5 | 2 | argument b: expected a whole number
            EchoInt64 9007199254740993.0 | 2 | too large to be an exact int64
            Say hi | 2 | Say is a relay, so it needs --relay with one of [OtherClients, SingleClient]
            Say hi --relay AllClients | 2 | needs --relay with one of
            Say hi --relay SingleClient | 2 | --to and --relay SingleClient must be used
            Say hi --relay OtherClients --to 1 | 2 | --to and --relay SingleClient must be used
            Add 1 2 --relay AllClients | 1 | no relay Add
            Add 1 2 --url localhost:7400 | 2 | is not a host's address
            """)
    void saysWhatIsWrong(String words, int status, String message) {
        Result result = call(words);
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void addressesAnAreaAndSaysWhenTheHostIsGone() {
        String hall = """
                ///@ RemoteRequest Server Where() -> string On Area
                import { Host, namespace } from "stemcall";
                export default namespace("Hall", {
                  on: { connect: (player) => Promise.all(["east", "west"].map((name) => Host.area(name).add(player))) },
                  server: { Where: (player, area) => area.name },
                });
                """;
        String url;
        try (Project project = new Project()) {
            url = project.write("Hall.js", hall).start().url("ws");
            assertThat(stemcall("call", "Where", "--on", "west", "--url", url).out())
                    .isEqualTo("\"west\"\n");
            assertThat(stemcall("call", "Where", "--url", url).err()).contains("[Area east, Area west]");
        }
        assertThat(stemcall("call", "Where", "--url", url).err()).contains("nothing is listening there");
    }

    @Test
    void relaysToAnAudienceOrToOnePlayer() {
        BlockingQueue<Object> heard = new LinkedBlockingQueue<>();
        try (Client ann = Client.builder(HOST.url("tcp"))
                .on("Say", said -> heard.add(said.argument(0)))
                .connect()) {
            assertThat(call("Say all --relay OtherClients --wait 0")).isEqualTo(new Result(0, "", ""));
            assertThat(call("Say you --relay SingleClient --wait 0 --to "
                            + ann.player().id()))
                    .isEqualTo(new Result(0, "", ""));
            Wait.until(() -> heard.size() == 2, heard::toString);
            assertThat(heard).containsExactlyInAnyOrder("all", "you");
        }
    }
}
