package dev.stemcall.host.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every setting. The defaults are in defaults.toml, and docs/reference/settings.md explains each. A number is at least 1
 * unless its {@link Range} says otherwise.
 *
 * @param directory the working directory, against which relative paths resolve
 * @param game the table that scripts see as {@code Host.settings}
 */
public record Settings(
        Path directory,
        Listen listen,
        Admin admin,
        Auth auth,
        Limits limits,
        Timeouts timeouts,
        StorageSettings storage,
        Cluster cluster,
        Log log,
        Map<String, @Nullable Object> game) {

    /** The main port. */
    public record Listen(
            String host,
            @Range(min = 0, max = 65_535) int port,
            List<String> origins,
            String tlsCertificateFile,
            String tlsKeyFile,
            List<String> proxies,
            boolean proxyProtocol,
            boolean serveShared) {}

    /** The admin port; a port of -1 is the one after the main port. */
    public record Admin(
            String host, @Range(min = -1, max = 65_535) int port, String tokenFile) {}

    /** Who may log in. Empty text is unset. */
    public record Auth(
            boolean guests,
            boolean alsoGuests,
            String jwtSecret,
            String jwtPublicKeyFile,
            String jwksUrl,
            String jwtIssuer,
            String jwtAudience,
            String rolesClaim) {
        @Override
        public String toString() {
            return "Auth[guests=" + guests + "]";
        }
    }

    /** Sizes, counts and rates. */
    public record Limits(
            @Range(max = 134_217_728) int maxPayloadBytes,
            int maxPayloadValues,
            @Range(min = 0) int callsPerSecond,
            @Range(min = 0) int refusals,
            long maxOutboundBytes,
            long totalOutboundBytes,
            long totalInboundBytes,
            long totalArgumentBytes,
            int maxConnections,
            int maxPendingPerAddress,
            int maxQueuedCalls,
            int maxOpenRequests,
            int maxResumeBytes,
            int maxHstrings,
            int maxAreas,
            int maxFetchBytes,
            @Range(min = 0) int logChars,
            @Range(max = 100) int heapPercent) {}

    /** Times, in milliseconds. */
    public record Timeouts(
            long loginMs,
            long idleMs,
            long requestMs,
            @Range(min = 0) long resumeMs,
            long scriptMs,
            long loadMs,
            long asyncMs,
            long fetchMs,
            long shutdownMs) {}

    /** The database, and how long a starting host waits for another to release it. */
    public record StorageSettings(
            String url, @Range(min = 0) long lockWaitMs, long maxStallMs) {
        @Override
        public String toString() {
            return "StorageSettings[]";
        }
    }

    /** How many nodes this process runs, and how they reach the others. */
    public record Cluster(
            @Range(max = 256) int nodes, @Range(max = 256) int testNodes, String bus, String name, long leaseMs) {
        @Override
        public String toString() {
            return "Cluster[nodes=" + nodes + ", name=" + name + "]";
        }
    }

    /** What is logged, and how. */
    public record Log(Level level, Format format) {
        /** The least severe level that is written. */
        public enum Level {
            DEBUG,
            INFO,
            WARN,
            ERROR
        }

        /** Lines for people, or one JSON object a line. */
        public enum Format {
            TEXT,
            JSON
        }
    }

    /** Keys, URLs and the game's table may hold secrets, so no {@code toString} here shows them. */
    @Override
    public String toString() {
        return "Settings" + List.of(listen, admin, auth, limits, timeouts, cluster, log);
    }
}
