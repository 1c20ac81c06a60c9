package dev.stemcall.host.http;

import java.util.concurrent.CompletableFuture;
import io.netty.handler.codec.http.FullHttpResponse;
import dev.stemcall.host.api.HttpRequest;

/** Takes a request to a node. */
public interface RouteRunner {
    /** Passes these to {@link RouteCall#start} on a node's thread. */
    void run(String route, HttpRequest request, CompletableFuture<FullHttpResponse> response);
}
