package dev.stemcall.host.admin;

import dev.stemcall.host.net.Port;
import dev.stemcall.host.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that records a running host's admin port. It is stored beside the admin token. A note is one line: the format's
 * version, the process id, the main port and the admin address.
 *
 * @param admin {@code HOST:PORT}
 */
public record RunningHost(long pid, int port, String admin) {
    private static final Logger LOG = LoggerFactory.getLogger(RunningHost.class);
    private static final Pattern NOTE = Pattern.compile("1 (\\d{1,18}) (\\d{1,5}) (\\S+)\n");

    /** The hosts that use this token file. A killed host's note is passed over: its port may be a stranger's by now. */
    public static List<RunningHost> all(Settings settings) {
        List<RunningHost> hosts = new ArrayList<>();
        if (!Files.isDirectory(folder(settings))) {
            return hosts;
        }
        try (DirectoryStream<Path> notes = Files.newDirectoryStream(folder(settings))) {
            for (Path note : notes) {
                read(note)
                        .filter(host -> ProcessHandle.of(host.pid).isPresent())
                        .ifPresent(hosts::add);
            }
        } catch (IOException e) {
            throw AdminToken.unusable(e);
        }
        hosts.sort(Comparator.comparingInt(RunningHost::port));
        return hosts;
    }

    /** The address at which this machine reaches a bound port. */
    public static InetSocketAddress reachable(InetSocketAddress bound) {
        return bound.getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), bound.getPort())
                : bound;
    }

    /** Gives the note's path, for {@link #withdraw}. */
    static Path announce(Settings settings, InetSocketAddress main, InetSocketAddress admin) {
        InetSocketAddress reachable = reachable(admin);
        String line = "1 " + ProcessHandle.current().pid() + " " + main.getPort() + " " + Port.spell(reachable) + "\n";
        try {
            // Named for an address that only this host can hold, so it replaces the note of a killed forerunner.
            String name = Port.spell(reachable).replace(':', '_');
            return Files.writeString(Files.createDirectories(folder(settings)).resolve(name), line);
        } catch (IOException e) {
            throw AdminToken.unusable(e);
        }
    }

    static void withdraw(Path note) {
        try {
            Files.deleteIfExists(note);
        } catch (IOException e) {
            LOG.warn("Can't delete {}: {}", note, e.toString());
        }
    }

    private static Optional<RunningHost> read(Path note) throws IOException {
        try {
            Matcher fields = NOTE.matcher(Files.readString(note, StandardCharsets.ISO_8859_1));
            return fields.matches()
                    ? Optional.of(new RunningHost(
                            Long.parseLong(fields.group(1)), Integer.parseInt(fields.group(2)), fields.group(3)))
                    : Optional.empty();
        } catch (NoSuchFileException justWithdrawn) {
            return Optional.empty();
        }
    }

    private static Path folder(Settings settings) {
        return AdminToken.file(settings).resolveSibling("hosts");
    }
}
