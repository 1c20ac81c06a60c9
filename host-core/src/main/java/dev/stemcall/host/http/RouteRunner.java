package dev.stemcall.host.http;

import dev.stemcall.host.api.HttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import java.util.concurrent.CompletableFuture;

/** Takes a request to a node. */
public interface RouteRunner {
    /** Passes these to {@link RouteCall#start} on a node's thread. */
    void run(String route, HttpRequest request, CompletableFuture<FullHttpResponse> response);
}
