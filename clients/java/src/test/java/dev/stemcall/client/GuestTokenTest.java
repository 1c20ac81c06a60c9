package dev.stemcall.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestTokenTest {
    @TempDir
    Path folder;

    @Test
    void eachFileKeepsATokenOfItsOwnThatOthersCannotRead() throws IOException {
        Path file = folder.resolve("new/guest.token");
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .mapToObj(i -> Client.guestToken(file))
                        .distinct())
                .containsExactly(Client.guestToken(file))
                .doesNotContain(Client.guestToken(folder.resolve("other.token")));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aFileThatIsEmptyOrThatAnEditorHasSavedWorks() throws IOException {
        Path file = Files.createFile(folder.resolve("guest.token"));
        String token = Client.guestToken(file);
        Files.writeString(file, "\ufeff" + token + "\r\n");
        assertThat(Client.guestToken(file)).isEqualTo(token);
    }

    @Test
    void anotherFileIsNeitherUsedNorOverwritten() throws IOException {
        Path file = Files.writeString(folder.resolve("game.save"), "a hundred hours of play");
        assertThatThrownBy(() -> Client.guestToken(file)).hasMessageContainingAll("game.save", "has other content");
        assertThat(file).hasContent("a hundred hours of play");
    }
}
