package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.ServiceUrl;
import java.net.InetAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** How a PostgreSQL server proves who it is. The driver by itself takes any certificate, or no TLS at all. */
final class PostgresTls {
    private static final String MODE = "sslmode";
    private static final String AUTHORITY = "sslrootcert";
    private static final List<String> FILES = List.of(AUTHORITY, "sslcert", "sslkey");

    private final Map<String, String> options;

    PostgresTls(ServiceUrl url, Path directory) {
        options = new HashMap<>(url.options());
        if (!url.hosts().stream().allMatch(PostgresTls::isLoopback)) {
            options.putIfAbsent(MODE, "verify-full");
        }
        // PostgreSQL's own clients take this word for the machine's authorities; the driver would look for such a file.
        options.remove(AUTHORITY, "system");
        // Only the driver's own factory can present a certificate, and it can't use the JVM's authorities.
        if (verifies() && FILES.stream().noneMatch(options::containsKey)) {
            options.putIfAbsent("sslfactory", DefaultJavaSSLFactory.class.getName());
        }
        for (String file : FILES) {
            options.computeIfPresent(
                    file,
                    (_, path) -> path.isEmpty() ? path : directory.resolve(path).toString());
        }
    }

    /** The URL's options, with our defaults. */
    Map<String, String> driverOptions() {
        return options;
    }

    /** Adds the ways out to a failure to verify the server. The driver gives those no state of their own. */
    SQLException explained(SQLException failed) {
        String message = String.valueOf(failed.getMessage());
        if (!verifies() || !(message.contains("SSL") || message.contains("HostnameVerifier"))) {
            return failed;
        }
        return new SQLException(
                "the server could not be verified over TLS (" + message + "). Its certificate must be for the host in"
                        + " storage.url; set its certificate authority with ?sslrootcert=FILE. To skip this check,"
                        + " add ?sslmode=require for TLS that is not verified, or ?sslmode=disable for none",
                failed);
    }

    private boolean verifies() {
        return options.getOrDefault(MODE, "").toLowerCase(Locale.ROOT).startsWith("verify");
    }

    /** Decided without a DNS lookup, so that a forged DNS answer can't turn verification off. */
    private static boolean isLoopback(String hostAndPort) {
        String host = hostAndPort.replaceFirst(":\\d+$", "");
        try {
            return host.equalsIgnoreCase("localhost")
                    || InetAddress.ofLiteral(host).isLoopbackAddress();
        } catch (IllegalArgumentException aName) {
            return false;
        }
    }
}
