package dev.stemcall.host.net;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A response whose body has not been read yet. */
record Page(HttpResponseStatus status, HttpHeaders headers, InputStream body) implements AutoCloseable {
    static Page of(HttpResponseStatus status, Resource resource) {
        HttpHeaders headers = Responses.headers(resource.contentType(), resource.body().length);
        // The playground acts for whoever clicks in it, so no other page may frame it.
        return new Page(
                status, headers.set("x-frame-options", "SAMEORIGIN"), new ByteArrayInputStream(resource.body()));
    }

    long length() {
        return Long.parseLong(headers.get(HttpHeaderNames.CONTENT_LENGTH));
    }

    /** This page as a conditional request or a range request wants it. */
    Page narrowedTo(HttpHeaders request) throws IOException {
        String version = headers.get(HttpHeaderNames.ETAG);
        if (version == null) {
            return this;
        } else if (version.equals(request.get(HttpHeaderNames.IF_NONE_MATCH))) {
            return new Page(HttpResponseStatus.NOT_MODIFIED, headers, InputStream.nullInputStream());
        }
        long size = length();
        ByteRange range = ByteRange.parse(request.get(HttpHeaderNames.RANGE, ""), size);
        if (range == null || !version.equals(request.get(HttpHeaderNames.IF_RANGE, version))) {
            return this;
        }
        headers.set(HttpHeaderNames.CONTENT_LENGTH, range.length());
        if (range.length() == 0) {
            headers.set(HttpHeaderNames.CONTENT_RANGE, "bytes */" + size);
            return new Page(HttpResponseStatus.REQUESTED_RANGE_NOT_SATISFIABLE, headers, body);
        }
        headers.set(HttpHeaderNames.CONTENT_RANGE, "bytes " + range.start() + "-" + (range.end() - 1) + "/" + size);
        body.skipNBytes(range.start());
        return new Page(HttpResponseStatus.PARTIAL_CONTENT, headers, body);
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
