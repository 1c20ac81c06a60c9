package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.Server;
import dev.stemcall.host.StartFailed;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.services.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a whole host does about its database. */
class StorageHostTest {
    @AutoClose
    private final Project project = new Project().script("Empty", Language.JAVASCRIPT, "", "", "");

    @Test
    void aSecondHostIsRefusedAndAHostThatLosesItsLockExits() throws IOException {
        Launched first = project.launch(Launched.CHEAP, "run");
        first.port();
        assertThatThrownBy(project.set("storage.lock_wait_ms=0")::start)
                .isInstanceOf(StartFailed.class)
                .hasMessageContainingAll(
                        "stemcall.db is in use", "process " + first.process().pid(), "--nodes");

        try (Store tool = Stores.open(project.settings())) {
            tool.saved().reserveIds(1).join();
        }
        Files.delete(project.folder().resolve("data/stemcall.db.lock"));
        assertThat(first.exitsWith(1).output()).contains("stopped, because this host has lost its lock");
    }

    @Test
    void aHostIsNotReadyWhileItsDatabaseIsOutOfReach() throws IOException {
        int port = LocalServer.freePort();
        Server server = project.set("storage.url=postgresql://game:s3cret@127.0.0.1:" + port + "/game")
                .start()
                .server();
        assertThat(server.ready()).isFalse();
        assertThat(server.faults()).isEmpty();
        assertThat(server.storageProblem()).contains(port + " refused").doesNotContain("s3cret");
    }
}
