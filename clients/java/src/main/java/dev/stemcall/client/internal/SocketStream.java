package dev.stemcall.client.internal;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** Plain TCP, or TCP under TLS. */
final class SocketStream implements ByteStream {
    private final byte[] buffer = new byte[16 * 1024];
    private final Socket plain;
    private final Socket socket;

    private SocketStream(Socket plain, Socket socket) {
        this.plain = plain;
        this.socket = socket;
    }

    static SocketStream open(String host, int port, @Nullable SSLContext tls, int timeoutMillis) throws IOException {
        Socket plain = new Socket();
        try {
            plain.setTcpNoDelay(true);
            plain.setSoTimeout(timeoutMillis);
            plain.connect(new InetSocketAddress(host, port), timeoutMillis);
            return new SocketStream(plain, tls == null ? plain : secure(plain, host, tls));
        } catch (IOException | RuntimeException e) {
            plain.close();
            throw e;
        }
    }

    private static Socket secure(Socket plain, String host, SSLContext tls) throws IOException {
        SSLSocket socket = (SSLSocket) tls.getSocketFactory().createSocket(plain, host, plain.getPort(), true);
        SSLParameters parameters = socket.getSSLParameters();
        // A bare SSLSocket accepts a trusted certificate of any name.
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }

    InputStream input() throws IOException {
        return socket.getInputStream();
    }

    void setTimeout(int millis) throws IOException {
        socket.setSoTimeout(millis);
    }

    void write(String ascii) throws IOException {
        write(ascii.getBytes(StandardCharsets.US_ASCII), ascii.length());
    }

    @Override
    public ByteBuffer read(int timeoutMillis) throws IOException {
        setTimeout(timeoutMillis);
        int count = input().read(buffer);
        if (count < 0) {
            throw new EOFException();
        }
        return ByteBuffer.wrap(buffer, 0, count);
    }

    @Override
    public void write(byte[] bytes, int length) throws IOException {
        socket.getOutputStream().write(bytes, 0, length);
    }

    /** Closes the socket underneath, because closing a TLS socket waits for a write that is stuck. */
    @Override
    public void close() {
        try {
            plain.close();
        } catch (IOException ignored) {
            // Nothing more is wanted from it.
        }
    }
}
