package dev.stemcall.host.fetch;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** How fetch classifies an address. Classifying opens no socket and makes no DNS lookup. */
enum AddressScope {
    PUBLIC,

    /** This machine or its own networks, where a game's other services live. */
    PRIVATE,

    /** Link-local, or another address of a cloud's metadata service, which hands out the machine's credentials. */
    CREDENTIALS;

    private static final Predicate<byte[]> LINK_LOCAL = within("169.254.0.0/16", "fe80::/10");

    /** Those of Alibaba, Azure, Oracle, Amazon and Google that are not link-local. */
    private static final Predicate<byte[]> CLOUDS =
            within("100.100.100.200/32", "168.63.129.16/32", "192.0.0.192/32", "fd00:ec2::/32", "fd20:ce::254/128");

    private static final Predicate<byte[]> PRIVATE_V4 = within(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "224.0.0.0/3");

    private static final Predicate<byte[]> PUBLIC_V6 = within("2000::/3");

    /** Mapped, compatible, and behind a NAT64 gateway. */
    private static final Predicate<byte[]> ENDING_IN_V4 = within("::ffff:0:0/96", "::/96", "64:ff9b::/96");

    private static final Predicate<byte[]> SIX_TO_FOUR = within("2002::/16");

    static AddressScope of(InetAddress address) {
        byte[] bytes = carried(address.getAddress());
        if (LINK_LOCAL.test(bytes) || CLOUDS.test(bytes)) {
            return CREDENTIALS;
        }
        return (bytes.length == 4 ? !PRIVATE_V4.test(bytes) : PUBLIC_V6.test(bytes)) ? PUBLIC : PRIVATE;
    }

    /** The IPv4 address that an IPv6 one stands for, if it does; otherwise the address itself. */
    private static byte[] carried(byte[] address) {
        if (ENDING_IN_V4.test(address)) {
            return Arrays.copyOfRange(address, 12, 16);
        }
        return SIX_TO_FOUR.test(address) ? Arrays.copyOfRange(address, 2, 6) : address;
    }

    /** A block of addresses. Unlike Netty's, it can be one of IPv6 addresses that stand for IPv4 ones. */
    private record Block(int bytes, int freeBits, BigInteger first) {
        static Block parse(String text) {
            String[] parts = text.split("/", -1);
            byte[] first = NetUtil.createByteArrayFromIpAddressString(parts[0]);
            return new Block(
                    first.length, first.length * Byte.SIZE - Integer.parseInt(parts[1]), new BigInteger(1, first));
        }

        boolean contains(byte[] address) {
            return address.length == bytes
                    && new BigInteger(1, address).xor(first).bitLength() <= freeBits;
        }
    }

    private static Predicate<byte[]> within(String... blocks) {
        List<Block> parsed = Arrays.stream(blocks).map(Block::parse).toList();
        return address -> parsed.stream().anyMatch(block -> block.contains(address));
    }
}
