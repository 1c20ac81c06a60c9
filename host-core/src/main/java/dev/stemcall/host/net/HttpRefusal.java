package dev.stemcall.host.net;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;

/** An HTTP request that is not served, with the status and the sentence that its sender gets. */
public final class HttpRefusal extends RuntimeException {
    private final HttpResponseStatus status;
    private final String reason;
    private final HttpHeaders headers = new DefaultHttpHeaders();

    public HttpRefusal(HttpResponseStatus status, String reason) {
        super(reason, null, false, false);
        this.status = status;
        this.reason = reason;
    }

    /** Adds a header to the response. */
    public HttpRefusal with(CharSequence name, String value) {
        headers.add(name, value);
        return this;
    }

    boolean isForbidden() {
        return status.equals(HttpResponseStatus.FORBIDDEN);
    }

    public FullHttpResponse response() {
        FullHttpResponse response = Responses.of(status, Resource.text("text/plain", reason + "\n"));
        response.headers().add(headers);
        return response;
    }
}
