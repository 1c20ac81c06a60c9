package dev.stemcall.host.realtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.settings.SettingsLoader;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputRateTest {
    private long nowNanos;

    @Test
    void timeForWhichTheNodeWasStalledMayBeMadeUpFor(@TempDir Path folder) {
        Clock clock = new Clock() {
            @Override
            public long nanos() {
                return nowNanos;
            }

            @Override
            public long epochMillis() {
                return nowNanos / 1_000_000;
            }

            @Override
            public void pause(long millis) {}
        };
        // Nothing runs this loop's timers.
        try (ScriptThread thread = new ScriptThread(
                new EmbeddedChannel().eventLoop(),
                SettingsLoader.load(folder, Map.of(), List.of()),
                RunMode.PRODUCTION,
                clock)) {
            InputClock inputs = new InputClock(thread.gameTime());
            InputRate rate = new InputRate();
            assertThat(IntStream.range(0, 100).filter(_ -> rate.tryAcquire(20, inputs)))
                    .hasSize(5);
            nowNanos += 2_000_000_000;
            assertThat(IntStream.range(0, 100).filter(_ -> rate.tryAcquire(20, inputs)))
                    .hasSize(40);
        }
    }
}
