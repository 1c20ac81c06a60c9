package dev.stemcall.host.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ConsoleSessionsTest {
    private final TestDate date = new TestDate();
    private final ConsoleSessions sessions = new ConsoleSessions(date, new Random(1));

    @Test
    void aCodeExpires() {
        String early = sessions.newCode("ann");
        String late = sessions.newCode("ann");
        date.pause(ConsoleSessions.CODE_LIFETIME.toMillis() - 1);
        assertThat(sessions.logIn(early)).isPresent();
        date.pause(1);
        assertThat(sessions.logIn(late)).isEmpty();
    }

    @Test
    void aSessionExpiresAndIsNoCode() {
        String session = sessions.logIn(sessions.newCode("ann")).orElseThrow();
        assertThat(sessions.logIn(session)).isEmpty();
        date.pause(ConsoleSessions.SESSION_LIFETIME.toMillis() - 1);
        assertThat(sessions.operatorOf(session)).contains("ann");
        date.pause(1);
        assertThat(sessions.operatorOf(session)).isEmpty();
    }
}
