package dev.stemcall.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.execution.ManualLoop;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.execution.ScriptThread;
import io.netty.util.concurrent.DefaultEventExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class NodeMonitorTest {
    @AutoClose
    private final ManualLoop loop = new ManualLoop();

    @Test
    void aDeadThreadIsFatal() {
        DefaultEventExecutor executor = new DefaultEventExecutor();
        ScriptThread thread = new ScriptThread(executor, loop.settings, RunMode.PRODUCTION);
        NodeMonitor monitor = new NodeMonitor(() -> thread, () -> false, loop);
        assertThat(monitor.check()).isNull();
        executor.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
        assertThat(monitor.check()).contains("thread has died");
    }

    @Test
    void aFullHeapIsNotFatalWhileTheNodeAnswers() {
        NodeMonitor monitor = new NodeMonitor(() -> loop.thread, () -> true, loop);
        for (int i = 0; i < 30; i++) {
            assertThat(monitor.check()).isNull();
            loop.advance(500);
        }
    }

    @Test
    void tenSecondsWithoutMemoryAreFatal() {
        NodeMonitor monitor = new NodeMonitor(
                () -> loop.thread,
                () -> {
                    throw new OutOfMemoryError();
                },
                loop);
        assertThat(monitor.check()).isNull();
        loop.advance(9999);
        assertThat(monitor.check()).isNull();
        loop.advance(1);
        assertThat(monitor.check()).contains("out of memory");
    }
}
