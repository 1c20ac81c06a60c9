package dev.stemcall.bench.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Colyseus: a seat from the matchmaker, then room messages of a one-letter type and a MessagePack array. */
public final class ColyseusDialect implements Dialect {
    private static final byte JOIN_ROOM = 10;
    private static final byte ROOM_DATA = 13;
    private static final byte ROOM_STATE = 14;

    /** A message's code, its type and the array's header come before the number. */
    private static final int NUMBER_OFFSET = 4;

    private final String room;

    /** A room's first state counts as a reply. */
    public ColyseusDialect(String room) {
        this.room = room;
    }

    @Override
    public String path(int port) {
        try {
            URLConnection matchmaker = URI.create("http://127.0.0.1:" + port + "/matchmake/joinOrCreate/" + room)
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            matchmaker.setReadTimeout(30_000);
            matchmaker.setDoOutput(true);
            // A new player has no socket to reuse.
            matchmaker.setRequestProperty("Connection", "close");
            matchmaker.setRequestProperty("Content-Type", "application/json");
            matchmaker.getOutputStream().write(new byte[] {'{', '}'});
            JsonNode seat = JsonMapper.shared().readTree(matchmaker.getInputStream());
            return "/%s/%s?sessionId=%s"
                    .formatted(
                            seat.required("processId").asString(),
                            seat.required("roomId").asString(),
                            seat.required("sessionId").asString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Reader greet(Connection connection) {
        return (bytes, from, _) -> {
            if (bytes[from] == ROOM_DATA) {
                connection.replied(unsigned(bytes, from + NUMBER_OFFSET));
            } else if (bytes[from] == ROOM_STATE) {
                connection.replied(0);
            } else if (bytes[from] == JOIN_ROOM) {
                connection.send(Messages.binary(JOIN_ROOM));
                connection.joined();
            }
        };
    }

    @Override
    public byte[] call(String name, int number) {
        ByteBuffer message = ByteBuffer.allocate(NUMBER_OFFSET + 5 + 3 * 9)
                .put(new byte[] {ROOM_DATA, (byte) 0xa1, (byte) name.charAt(0), (byte) 0x94, (byte) 0xce})
                .putInt(number);
        for (float coordinate : new float[] {X, Y, Z}) {
            message.put((byte) 0xcb).putDouble(coordinate);
        }
        return Messages.binary(message.array());
    }

    /** A MessagePack integer: itself below 128, or a marker for one, two or four bytes. */
    private static int unsigned(byte[] bytes, int at) {
        int marker = bytes[at] & 0xff;
        if (marker < 0x80) {
            return marker;
        } else if (marker < 0xcc || marker > 0xce) {
            throw new IllegalStateException("a reply does not start with a number");
        }
        int number = 0;
        for (int i = 1; i <= 1 << (marker - 0xcc); i++) {
            number = (number << 8) | (bytes[at + i] & 0xff);
        }
        return number;
    }
}
