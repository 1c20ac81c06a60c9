package dev.stemcall.bench.load;

import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;

/** No protocol at all: a message is a call's first letter and its arguments. */
public final class BareDialect implements Dialect {
    private final boolean sendsHello;

    /** With {@code sendsHello}, each client makes one call as soon as it has connected. */
    public BareDialect(boolean sendsHello) {
        this.sendsHello = sendsHello;
    }

    @Override
    public String path(int port) {
        return "/";
    }

    @Override
    public Reader greet(Connection connection) {
        connection.joined();
        if (sendsHello) {
            connection.send(call("Move", 0));
        }
        WireReader in = new WireReader(new byte[0]);
        return (bytes, from, to) ->
                connection.replied(in.over(bytes, from + 1, to).int32());
    }

    @Override
    public byte[] call(String name, int number) {
        return Messages.binary(StemcallDialect.arguments(new WireWriter().int8(name.charAt(0)), number)
                .toBytes());
    }
}
