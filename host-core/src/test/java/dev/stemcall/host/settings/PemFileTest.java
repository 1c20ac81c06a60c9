package dev.stemcall.host.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PemFileTest {
    private final byte[] key =
            KeyPairGenerator.getInstance("EC").generateKeyPair().getPrivate().getEncoded();
    private final String block = "-----BEGIN PRIVATE KEY-----\n"
            + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key) + "\n-----END PRIVATE KEY-----\n";

    @TempDir
    Path directory;

    PemFileTest() throws GeneralSecurityException {}

    private PKCS8EncodedKeySpec read(String text, Charset charset) throws IOException {
        return new PemFile("key", Files.writeString(directory.resolve("key.pem"), text, charset)).privateKey();
    }

    @Test
    void aMarkIndentsAndAnyLineEndsChangeNothing() throws IOException {
        assertThat(read("\uFEFF" + block.replace("\n", " \r\n\t"), StandardCharsets.UTF_8)
                        .getEncoded())
                .isEqualTo(key);
    }

    @Test
    void whatIsWrongIsNamed() {
        Map.of(
                        block + block.substring(0, 32),
                        "is incomplete",
                        block.replace("\n", "\\n"),
                        "line breaks",
                        "a key",
                        "no unencrypted private key")
                .forEach((text, cause) -> assertThatThrownBy(() -> read(text, StandardCharsets.UTF_8))
                        .hasMessageContaining(cause));
        assertThatThrownBy(() -> read(block, StandardCharsets.UTF_16)).hasMessageContaining("UTF-16");
    }
}
