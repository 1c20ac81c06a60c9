package dev.stemcall.host.net;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers requests for a {@link Site}, each on a virtual thread, so that no node waits for a disk. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do about a close that fails.
final class Pages {
    static final int MAX_DOWNLOADS = 1024;

    private static final Logger LOG = LoggerFactory.getLogger(Pages.class);
    private static final int CHUNK_BYTES = 32 * 1024;

    private final Site site;
    private final PublicFolder folder;
    private final long patienceMillis;
    private final Semaphore downloads = new Semaphore(MAX_DOWNLOADS);

    /** A client that takes no chunk for {@code patienceMillis} is dropped. */
    Pages(Site site, long patienceMillis) {
        this.site = site;
        this.folder = new PublicFolder(site.publicFolder());
        this.patienceMillis = patienceMillis;
    }

    long patienceMillis() {
        return patienceMillis;
    }

    /** Sends the response, and closes the socket. */
    void serve(Channel socket, HttpRequest request, String path, boolean originAllowed) {
        if (!downloads.tryAcquire()) {
            throw new HttpRefusal(HttpResponseStatus.SERVICE_UNAVAILABLE, "Too many downloads are running.");
        }
        Thread.ofVirtual().name("stemcall-page").start(() -> {
            try (Page page = find(path)) {
                send(socket, request, page.narrowedTo(request.headers()), originAllowed);
            } catch (IOException | RuntimeException e) {
                LOG.warn("A page could not be served", e);
            } finally {
                downloads.release();
                socket.close();
            }
        });
    }

    private Page find(String path) throws IOException {
        Resource resource = site.resources().apply(path);
        Page page = resource != null ? Page.of(HttpResponseStatus.OK, resource) : folder.find(path);
        BooleanSupplier probe = site.probes().get(path);
        if (probe == null || !page.status().equals(HttpResponseStatus.NOT_FOUND)) {
            return page;
        }
        HttpResponseStatus status =
                probe.getAsBoolean() ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE;
        return Page.of(status, Resource.text("text/plain", status.reasonPhrase() + "\n"));
    }

    private void send(Channel socket, HttpRequest request, Page page, boolean originAllowed) throws IOException {
        HttpHeaders headers = page.headers()
                .set(HttpHeaderNames.CACHE_CONTROL, site.development() ? "no-store" : "no-cache")
                .set(HttpHeaderNames.VARY, HttpHeaderNames.ORIGIN);
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        if (origin != null && originAllowed) {
            headers.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        }
        boolean taken = write(socket, new DefaultHttpResponse(HttpVersion.HTTP_1_1, page.status(), headers));
        long left = request.method().equals(HttpMethod.HEAD) ? 0 : page.length();
        while (taken && left > 0) {
            byte[] chunk = page.body().readNBytes((int) Math.min(left, CHUNK_BYTES));
            left -= chunk.length;
            taken = chunk.length > 0 && write(socket, new DefaultHttpContent(Unpooled.wrappedBuffer(chunk)));
        }
    }

    private boolean write(Channel socket, HttpObject part) {
        ChannelFuture written = socket.writeAndFlush(part);
        return written.awaitUninterruptibly(patienceMillis) && written.isSuccess();
    }
}
