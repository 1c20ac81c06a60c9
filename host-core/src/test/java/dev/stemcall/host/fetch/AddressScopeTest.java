package dev.stemcall.host.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** Literals only: nothing here is looked up or connected to. */
class AddressScopeTest {
    private static void assertZone(AddressScope expected, String literals) {
        assertThat(literals.trim().split("\\s+"))
                .allSatisfy(literal -> assertThat(AddressScope.of(InetAddress.ofLiteral(literal)))
                        .isEqualTo(expected));
    }

    @Test
    void whereCloudsHandOutCredentialsIsKnownInEverySpelling() throws UnknownHostException {
        assertZone(AddressScope.CREDENTIALS, """
                169.254.0.0 169.254.169.254 169.254.255.255 2852039166 fe80::1 febf:ffff::1
                ::ffff:169.254.169.254 ::169.254.169.254 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe::1
                100.100.100.200 168.63.129.16 192.0.0.192 fd00:ec2::254 fd00:ec2::23 fd20:ce::254""");
        byte[] mapped = HexFormat.of().parseHex("00".repeat(10) + "ffffa9fe0001");
        assertThat(AddressScope.of(Inet6Address.getByAddress(null, mapped, -1))).isEqualTo(AddressScope.CREDENTIALS);
    }

    @Test
    void loopbackAndOwnNetworksArePrivate() {
        assertZone(AddressScope.PRIVATE, """
                0.0.0.0 127.0.0.1 127.255.255.255 10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.1
                100.64.0.0 100.127.255.255 198.18.0.1 224.0.0.1 255.255.255.255
                :: ::1 fc00::1 fd12::1 fec0::1 ff02::1 ::ffff:10.0.0.1 64:ff9b::7f00:1 64:ff9b:1::1 2002:c0a8:1::""");
    }

    @Test
    void theirNeighboursArePublic() {
        assertZone(AddressScope.PUBLIC, """
                9.255.255.255 11.0.0.0 126.255.255.255 128.0.0.0 169.253.255.255 169.255.0.0 172.15.255.255 172.32.0.0
                100.63.255.255 100.128.0.0 192.167.255.255 192.169.0.0 223.255.255.255
                2001:db8::1 64:ff9b::203.0.113.1 2002:cb00:7101::""");
    }
}
