package dev.stemcall.host.net;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Answers the HTTP requests that are not for pages. It is called on the socket's thread, and must not block. */
public interface RequestHandler {
    /** Null if the request is not one of its own. Throws {@link HttpRefusal} before any of the body is read. */
    @Nullable
    IncomingRequest open(HttpRequest head, InetAddress client);

    /** One request, whose body is arriving. Exactly one of {@link #finish} and {@link #abandon} ends it. */
    interface IncomingRequest {
        /** Copies the next part of the body. Throws {@link HttpRefusal}. */
        void append(ByteBuf part);

        /** The body is complete. The future never fails, and completes on any thread. */
        CompletableFuture<FullHttpResponse> finish();

        void abandon();
    }
}
