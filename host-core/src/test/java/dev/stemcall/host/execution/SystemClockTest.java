package dev.stemcall.host.execution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SystemClockTest {
    /** A reading that doesn't pause the thread can crash the JVM, but too rarely for a test to see. */
    @Test
    void onlyTheQuestionWhetherAThreadIsBlockedPausesIt(@TempDir Path folder) throws IOException {
        SystemClock clock = new SystemClock();
        Thread thread = Thread.currentThread();
        assertThat(threadDumpsDuring(() -> clock.usage(thread), folder)).isZero();
        assertThat(threadDumpsDuring(() -> clock.isBlocked(thread), folder)).isOne();
    }

    private static long threadDumpsDuring(Runnable reading, Path folder) throws IOException {
        Path file = folder.resolve("operations.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ExecuteVMOperation");
            recording.start();
            reading.run();
            recording.stop();
            recording.dump(file);
        }
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getString("operation").equals("ThreadDump"))
                .filter(event -> event.getThread("caller").getJavaThreadId()
                        == Thread.currentThread().threadId())
                .count();
    }
}
