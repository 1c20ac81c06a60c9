package dev.stemcall.integration.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One HTTP request to loopback, byte by byte. Each character is one byte. */
public final class RawHttp implements AutoCloseable {
    private final Socket socket;

    /** Sends the head of a request, such as {@code POST /pay}. */
    public RawHttp(int port, String line, String... headers) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout((int) Wait.PATIENCE.toMillis());
        write(line + " HTTP/1.1\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n");
    }

    /** Sends a whole request, and gives the whole response. */
    public static String send(int port, String line, String body, String... headers) {
        String[] all = Stream.concat(Stream.of("Content-Length: " + body.length()), Stream.of(headers))
                .toArray(String[]::new);
        try (RawHttp http = new RawHttp(port, line, all)) {
            return http.write(body).readToEnd();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public RawHttp write(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(StandardCharsets.ISO_8859_1));
        return this;
    }

    public String read(int count) throws IOException {
        return new String(socket.getInputStream().readNBytes(count), StandardCharsets.ISO_8859_1);
    }

    public String readToEnd() throws IOException {
        return read(Integer.MAX_VALUE);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
