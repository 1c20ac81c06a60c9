package dev.stemcall.client.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a proxy in front of a host may send, though the host itself doesn't. */
@Timeout(60)
class WebSocketStreamTest {
    @AutoClose
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());

    WebSocketStreamTest() throws IOException {}

    private CompletableFuture<ByteStream> open() {
        return CompletableFuture.supplyAsync(() -> {
            try {
                return Endpoint.parse("http://127.0.0.1:" + listener.getLocalPort() + "/game/?room=1")
                        .open(20_000);
            } catch (IOException e) {
                throw new CompletionException(e);
            }
        });
    }

    /** Answers the request with this status, and with these frames right behind it. */
    private static void answer(Socket server, String status, String framesInHex) throws Exception {
        StringBuilder request = new StringBuilder();
        while (request.indexOf("\r\n\r\n") < 0) {
            request.append((char) server.getInputStream().read());
        }
        assertThat(request).startsWith("GET /game/ws?room=1 HTTP/1.1\r\n");
        String key =
                request.toString().replaceFirst("(?s).*Key: (\\S+).*", "$1") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
        String proof = Base64.getEncoder()
                .encodeToString(MessageDigest.getInstance("SHA-1").digest(key.getBytes(StandardCharsets.US_ASCII)));
        ByteArrayOutputStream response = new ByteArrayOutputStream();
        response.write(("HTTP/1.1 " + status + "\r\nsec-websocket-accept: " + proof + "\r\n\r\n")
                .getBytes(StandardCharsets.US_ASCII));
        response.write(HexFormat.of().parseHex(framesInHex.replace(" ", "")));
        response.writeTo(server.getOutputStream());
    }

    @Test
    void fragmentsLongLengthsAndPingsLeaveTheStreamWhole() throws Exception {
        CompletableFuture<ByteStream> opening = open();
        try (Socket server = listener.accept()) {
            answer(
                    server,
                    "101 Switching Protocols",
                    "0201 01  8901 2a  0000  807e0001 02  827f0000000000000001 03  8800");
            try (ByteStream pipe = opening.get()) {
                assertThat(List.of(
                                pipe.read(0).get(),
                                pipe.read(0).get(),
                                pipe.read(0).get()))
                        .containsExactly((byte) 1, (byte) 2, (byte) 3);
                assertThatThrownBy(() -> pipe.read(0)).isInstanceOf(EOFException.class);
            }
            byte[] pong = server.getInputStream().readAllBytes();
            assertThat(pong).hasSize(7).startsWith(0x8a, 0x81);
            assertThat(pong[6] ^ pong[2]).isEqualTo(0x2a);
        }
    }

    @Test
    void aRefusedUpgradeNamesItsStatus() throws Exception {
        CompletableFuture<ByteStream> opening = open();
        try (Socket server = listener.accept()) {
            answer(server, "403 Forbidden", "");
            assertThatThrownBy(opening::get).hasMessageContaining("got HTTP/1.1 403 Forbidden");
        }
    }
}
