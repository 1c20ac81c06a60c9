package dev.stemcall.integration.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Log;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Wait;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InspectorTest {
    @AutoClose
    private final Log log = new Log();

    @AutoClose
    private final Project project = new Project().write("Count.ts", """
            import { namespace } from "stemcall";
            namespace("Count", { admin: { Next(): number {
              return 1;
            } } });
            """);

    private final AtomicReference<String> received = new AtomicReference<>("");
    private int asked;

    @Test
    void aDebuggerAttachesAtTheLoggedUrlAndStopsAtABreakpointAfterAReload() {
        TestHost host = project.start(builder -> builder.development(true).inspect(true));
        assertThat(host.admin("Next")).isEqualTo("1");
        String url = log.await("ws://").replaceFirst(".*ws://", "ws://");
        assertThat(url).matches("ws://127\\.0\\.0\\.1:\\d+/[-0-9a-f]{36}");

        WebSocket debugger = attach(url);
        ask(debugger, "Runtime.enable", "{}");
        ask(debugger, "Debugger.enable", "{}");
        ask(debugger, "Runtime.runIfWaitingForDebugger", "{}");
        project.edit("Count.ts", "return 1", "return 2");
        host.reload();
        ask(debugger, "Debugger.setBreakpointByUrl", "{\"urlRegex\": \".*Count.ts\", \"lineNumber\": 2}");
        CompletableFuture<String> answer = host.server().admin("Next", List.of());
        await("Debugger.paused");
        assertThat(answer).isNotDone();
        ask(debugger, "Debugger.resume", "{}");
        assertThat(Wait.of(answer)).isEqualTo("2");
        debugger.abort();
    }

    private WebSocket attach(String url) {
        return Wait.of(HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create(url), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                        received.updateAndGet(before -> before + text);
                        socket.request(1);
                        return null;
                    }
                }));
    }

    private void ask(WebSocket debugger, String method, String parameters) {
        int id = ++asked;
        Wait.of(debugger.sendText(
                "{\"id\": %d, \"method\": \"%s\", \"params\": %s}".formatted(id, method, parameters), true));
        await("\"id\":" + id);
    }

    private void await(String text) {
        Wait.until(() -> received.get().contains(text), received::get);
    }
}
