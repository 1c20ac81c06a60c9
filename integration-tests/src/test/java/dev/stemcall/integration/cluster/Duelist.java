package dev.stemcall.integration.cluster;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A client of the Duels script. */
record Duelist(TestPlayer player) {
    static Project script(Project project) {
        return project.write("Duels.groovy", Remote.resource("Duels.groovy"));
    }

    CompletableFuture<Object> join(String mode) {
        return player.client().requestAsync("Join", mode);
    }

    Duelist enter(String mode, String... mates) {
        player.request("Enter", mode, List.of(mates));
        return this;
    }

    /** Waits until its node sees areas with these numbers of players. */
    void awaitAreas(String kind, String mode, String expected) {
        Wait.until(
                () -> player.request("Areas", kind, mode).equals(expected), () -> player.request("Areas", kind, mode));
    }

    /** What the hooks have told it next. */
    String news() {
        return player.nextCall();
    }

    /** Null while it sees none. */
    WorldObject duel() {
        return player.client().objects(Family.AREA).stream()
                .filter(area -> area.kind().equals("Duel"))
                .findFirst()
                .orElse(null);
    }
}
