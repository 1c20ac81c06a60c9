package dev.stemcall.host.console;

import dev.stemcall.host.execution.Clock;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Who may use the console. The admin token buys a code that logs in once, and the code buys a session. Both are kept
 * only as digests, and end with the process. Any thread.
 */
final class ConsoleSessions {
    static final Duration CODE_LIFETIME = Duration.ofMinutes(30);
    static final Duration SESSION_LIFETIME = Duration.ofHours(12);
    private static final int SECRET_BYTES = 24;

    private record Grant(String operator, long untilMillis) {}

    private final Clock clock;
    private final RandomGenerator random;
    private final Map<String, Grant> codes = new HashMap<>();
    private final Map<String, Grant> sessions = new HashMap<>();

    ConsoleSessions(Clock clock, RandomGenerator random) {
        this.clock = clock;
        this.random = random;
    }

    synchronized String newCode(String operator) {
        return grant(codes, operator, CODE_LIFETIME);
    }

    /** Uses a code up, and gives a session's secret. */
    synchronized Optional<String> logIn(String code) {
        return valid(codes.remove(digest(code))).map(operator -> grant(sessions, operator, SESSION_LIFETIME));
    }

    synchronized Optional<String> operatorOf(String session) {
        return valid(sessions.get(digest(session)));
    }

    synchronized void logOut(String session) {
        sessions.remove(digest(session));
    }

    private Optional<String> valid(@Nullable Grant grant) {
        return Optional.ofNullable(grant)
                .filter(it -> clock.epochMillis() < it.untilMillis())
                .map(Grant::operator);
    }

    private String grant(Map<String, Grant> grants, String operator, Duration lifetime) {
        grants.values().removeIf(grant -> valid(grant).isEmpty());
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        String secret = HexFormat.of().formatHex(bytes);
        grants.put(digest(secret), new Grant(operator, clock.epochMillis() + lifetime.toMillis()));
        return secret;
    }

    private static String digest(String secret) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
