package dev.stemcall.integration.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawHttp;
import dev.stemcall.integration.kit.TestHost;
import java.util.List;
import org.junit.jupiter.api.Test;

class HttpTest extends OnBothBackends {
    @Override
    protected TestHost start(Project project) {
        return project.script("Web", language, """
                Http POST /echo/:name Echo
                Http GET /echo/:name Named
                Http GET /echo/top Top
                Http PUT /bytes Bytes
                Http POST /reply Reply
                Http POST /save/:key Save
                Http GET /save/:key Load
                Http GET /:anything Fail""", """
                http: {
                  async Echo(r) {
                    await Host.sleep(1);
                    return { status: 201, body: [r.method, r.path, r.params.name, r.query.q, r.headers['x-a'], r.address, r.text(), r.json()] };
                  },
                  Named: (r) => ({ body: `hello ${r.params.name}` }),
                  Top() {},
                  Bytes: (r) => ({ body: r.bytes() }),
                  Save(r) { Host.storage.put(r.params.key, 1); return r.json(); },
                  Load: async (r) => ({ body: await Host.storage.get(r.params.key) }),
                  Reply: (r) => r.json(),
                  Fail(r) { throw r.params.anything === 'refuse' ? new Refusal('no') : new Error('a private detail'); },
                }""", """
                @HttpRoute def Echo(HttpRequest r) {
                  Host.await(Host.sleep(1))
                  [status: 201, body: [r.method, r.path, r.params.name, r.query.q, r.headers['x-a'], r.address, r.text(), r.json()]]
                }
                @HttpRoute Map Named(HttpRequest r) { [body: "hello ${r.params.name}"] }
                @HttpRoute void Top() {}
                @HttpRoute def Bytes(r) { [body: r.bytes()] }
                @HttpRoute def Save(HttpRequest r) { Host.storage.put(r.params.key, 1); r.json() }
                @HttpRoute def Load(HttpRequest r) { [body: Host.await(Host.storage.get(r.params.key))] }
                @HttpRoute def Reply(HttpRequest r) { r.json() }
                @HttpRoute def Fail(HttpRequest r) {
                  throw r.params.anything == 'refuse' ? new Refusal('no') : new IllegalStateException('a private detail')
                }""").start();
    }

    private String send(String line, String body, String... headers) {
        return RawHttp.send(host().port(), line, body, headers);
    }

    @Test
    void aHandlerGetsTheRequestAndAnswersJson() {
        assertThat(send("POST /echo/a%2Fb+c?q=1+2;3&q=4", "[ 1 ]", "X-A: 1", "x-a: 2"))
                .startsWith("HTTP/1.1 201")
                .contains("content-type: application/json")
                .endsWith("[\"POST\",\"/echo/a/b+c\",\"a/b+c\",\"1 2;3\",\"1, 2\",\"127.0.0.1\",\"[ 1 ]\",[1]]");
    }

    @Test
    void textBytesAndNothingAreAnswered() {
        assertThat(send("GET /echo/ann", ""))
                .contains("200 OK", "text/plain", "nosniff")
                .endsWith("hello ann");
        assertThat(send("HEAD /echo/ann", "")).contains("content-length: 9").endsWith("\r\n\r\n");
        assertThat(send("GET /echo/top", "")).startsWith("HTTP/1.1 204");
        assertThat(send("PUT /bytes", "\0\u00ff\r\n")).contains("octet-stream").endsWith("\r\n\r\n\0\u00ff\r\n");
        assertThat(send("DELETE /echo/ann", "")).contains("405", "allow: ", "POST", "GET");
    }

    @Test
    void aRefusalIs400AndAnErrorIs500WithNoDetail() {
        assertThat(send("GET /refuse", "")).startsWith("HTTP/1.1 400").endsWith("no");
        assertThat(send("POST /reply", "{")).startsWith("HTTP/1.1 400").contains("not valid JSON");
        assertThat(log.text()).doesNotContain("JSON");
        assertThat(send("GET /crash", "")).startsWith("HTTP/1.1 500").doesNotContain("private");
        log.await("a private detail");
    }

    @Test
    void aScriptSetsHeadersButCannotSplitThem() {
        assertThat(
                        send(
                                "POST /reply",
                                "{\"headers\":{\"Set-Cookie\":[\"a=1\",\"b=2\"],\"Content-Type\":\"text/csv\"},\"body\":\"x\"}"))
                .contains("Set-Cookie: a=1\r\nSet-Cookie: b=2", "text/csv")
                .doesNotContain("text/plain");
        for (String reply : List.of(
                "{'headers':{'a':'1\\r\\nsplit: 2'}}",
                "{'headers':{'a':'1\\u010asplit: 2'}}",
                "{'headers':{'split: 2\\r\\na':'1'}}",
                "{'headers':{'Content-Length':'0'},'body':'split'}",
                "{'status':101}",
                "{'split':1}")) {
            assertThat(send("POST /reply", reply.replace('\'', '"')))
                    .as(reply)
                    .startsWith("HTTP/1.1 500")
                    .doesNotContain("split");
        }
    }

    @Test
    void aParameterNeverTakesTheHostsOwnPaths() {
        for (String path : List.of("/contract.json", "/%63ontract.json", "/health", "/ready")) {
            assertThat(send("GET " + path, "")).as(path).startsWith("HTTP/1.1 200");
        }
        assertThat(send("GET /ws", "")).contains("WebSocket");
    }

    @Test
    void aStepThatFailsIsUndone() {
        assertThat(send("POST /save/refused", "{")).startsWith("HTTP/1.1 400");
        assertThat(send("POST /save/invalid", "{\"status\":1}")).startsWith("HTTP/1.1 500");
        assertThat(send("POST /save/kept", "{\"status\":409}")).startsWith("HTTP/1.1 409");
        assertThat(send("GET /save/kept", "")).endsWith("\r\n\r\n1");
        assertThat(send("GET /save/refused", "")).startsWith("HTTP/1.1 204");
        assertThat(send("GET /save/invalid", "")).startsWith("HTTP/1.1 204");
    }
}
