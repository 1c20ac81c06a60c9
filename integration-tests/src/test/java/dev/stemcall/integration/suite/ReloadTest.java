package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Texts;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test has its own host, on version "one" of the scripts, with ann connected. */
class ReloadTest extends OnBothBackends {
    private Project project;
    private TestHost host;
    private TestPlayer ann;
    private String file;

    @BeforeEach
    void startVersionOne() {
        file = language.file("Reload");
        project = project().pair("Reload", language);
        host = project.start(ServerBuilder::manualClock);
        ann = host.connect();
    }

    private void reloadVersionTwo() {
        project.edit(file, "\"one\"", "\"two\"");
        assertThat(host.reload()).isEmpty();
    }

    private String refusedReload() {
        return assertThrows(LoadFailed.class, host::reload).getMessage();
    }

    @Test
    void theWorldIsKeptAndScriptVariablesAreNot() {
        WorldObject flag = ann.see(ann.request("Plant"));
        assertThat(ann.request("Earn")).isEqualTo("one 1 1");
        ann.events();
        reloadVersionTwo();
        assertThat(ann.request("Earn")).isEqualTo("two 1 2");
        assertThat(flag.request("Touch", "Red")).isEqualTo("two hill");
        assertThat(ann.events()).containsExactly("Player.Gold = 2");
        assertThat(log.story()).containsExactly("start one", "stop one", "start two");
    }

    @Test
    void anAwaitingHandlerEndsInItsOwnVersionAndTheCallBehindItRunsInTheNew() {
        CompletableFuture<Object> slow = ann.client().requestAsync("Slow");
        CompletableFuture<Object> behind = ann.client().requestAsync("Earn");
        log.storyWith("slow one");
        reloadVersionTwo();
        host.server().advanceClock(100);
        assertThat(Wait.of(slow)).isEqualTo("one");
        assertThat(Wait.of(behind)).isEqualTo("two 1 1");
    }

    @Test
    void aDeclaredTimerKeepsItsPhaseAndOfTheOthersOnlyAHandlersGoesOn() {
        ann.request("Remind");
        host.server().advanceClock(600);
        reloadVersionTwo();
        log.clear();
        host.server().advanceClock(399);
        assertThat(log.story()).isEmpty();
        host.server().advanceClock(1);
        assertThat(log.story()).containsExactly("tick two");
        host.server().advanceClock(8500);
        assertThat(log.story())
                .filteredOn(line -> !line.equals("tick two"))
                .containsExactly("loading's timer two", "start's timer two", "handler's timer one");
    }

    @Test
    void aLoadThatFailsChangesNothingAndSaysWhy() {
        ann.request("Earn");
        String whole = Texts.read(project.scripts().resolve(file));
        project.write(file, whole.substring(0, whole.length() / 3));
        assertThat(refusedReload()).contains(file + ":");
        project.write(file, "");
        assertThat(refusedReload()).contains("Gold");
        project.write(file, whole.replace("int32 Gold", "bool Gold"));
        assertThat(refusedReload()).contains("Gold", "--discard-properties");
        project.write(file, whole.replace("Blue = 2", "Blue = 3"));
        assertThat(refusedReload()).contains("Blue");

        assertThat(ann.request("Earn")).isEqualTo("one 2 2");
        host.server().advanceClock(7000);
        assertThat(log.story())
                .containsOnly("start one", "tick one", "loading's timer one")
                .containsOnlyOnce("loading's timer one");
    }

    @Test
    void aPropertyMayGoIfItHasNoValuesOrTheyAreDiscarded() {
        ann.request("Earn");
        project.edit(file, "string Unused", "bool Other");
        host.reload();
        project.edit(file, "int32 Gold", "int16 Gold");
        host.reload();
        assertThat(ann.request("Earn"))
                .as("a number takes any type that holds it")
                .isEqualTo("one 1 2");
        project.edit(file, "int16 Gold", "bool Gold");
        host.server().reload(true);
        project.edit(file, "bool Gold", "int32 Gold");
        host.reload();
        assertThat(ann.request("Earn")).isEqualTo("one 1 1");
    }

    @Test
    void filesComeAndGoAndOnlyAChangedCallIsLostToAConnectedClient() {
        WorldObject flag = ann.see(ann.request("Plant"));
        project.script(
                        "Extra",
                        language.other(),
                        "RemoteRequest Server Extra() -> int32",
                        "server: { Extra: (p) => 7 }",
                        "@ServerRemoteCall int Extra(p) { 7 }")
                .edit(file, "Touch(Side side)", "Touch(Side team)");
        assertThat(String.join("\n", host.reload())).contains("Extra", "Touch");
        assertThat(log.text()).contains("Touch");
        assertFails(Code.UNKNOWN_CALL, () -> flag.request("Touch", "Red"));
        assertThat(ann.request("Earn")).isEqualTo("one 1 1");

        TestPlayer bob = host.connect();
        assertThat(bob.request("Extra")).isEqualTo(7);
        project.delete(language.other().file("Extra"));
        host.reload();
        assertFails(Code.UNKNOWN_CALL, () -> bob.request("Extra"));
    }

    @Test
    void earlierVersionsAreCollected() {
        // Each version holds 4 MiB, so a leak dwarfs whatever else this JVM does meanwhile.
        project.script(
                "Ballast",
                language,
                "",
                "admin: ((ballast) => ({ Weigh: () => ballast.length }))(new Uint8Array(4 << 20))",
                "byte[] ballast = new byte[4 << 20]; @AdminRemoteCall int Weigh() { ballast.length }");
        WorldObject flag = ann.see(ann.request("Plant"));
        host.reload();
        long before = heapInUse();
        for (int i = 0; i < Integer.getInteger("stemcall.reloads", 25); i++) {
            flag.request("Touch", "Red");
            CompletableFuture<Object> slow = ann.client().requestAsync("Slow");
            ann.settle();
            host.reload();
            host.server().advanceClock(100);
            Wait.of(slow);
        }
        assertThat(host.admin("Weigh")).isEqualTo(String.valueOf(4 << 20));
        Wait.until(() -> heapInUse() - before < 40 << 20, () -> "the heap grew by " + (heapInUse() - before));
    }

    private static long heapInUse() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Test
    void noCallIsLostOrDoubledWhileReloadsGoOn() {
        CompletableFuture<Void> reloads =
                CompletableFuture.runAsync(() -> IntStream.range(0, 5).forEach(_ -> host.reload()));
        int gold = 0;
        do {
            assertThat((String) ann.request("Earn")).endsWith(" " + ++gold);
        } while (!reloads.isDone());
        Wait.of(reloads);
    }
}
