package dev.stemcall.cli.client;

import dev.stemcall.cli.command.SettingsOptions;
import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import dev.stemcall.host.admin.RunningHost;
import dev.stemcall.host.settings.PemFile;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.Protocol;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A mixin for commands that connect to a running host. */
final class HostOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The host, such as tcp://127.0.0.1:7400 or wss://example.com (default: from the settings).")
    @Nullable
    String url;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The host's port (default: listen.port, or the port of the host that runs in this folder).")
    @Nullable
    Integer port;

    Settings settings(SettingsOptions options) {
        if (port != null) {
            return options.settings("listen.port=" + port);
        }
        Settings listed = options.settings();
        int usual = usualPort(listed);
        return usual == listed.listen().port() ? listed : options.settings("listen.port=" + usual);
    }

    /** Unless the settings name a port, a host that runs from this directory may have been given any. */
    private static int usualPort(Settings settings) {
        int listed = settings.listen().port();
        List<RunningHost> hosts =
                listed == 0 || listed == Protocol.DEFAULT_PORT ? RunningHost.all(settings) : List.of();
        return hosts.size() == 1 ? hosts.getFirst().port() : listed;
    }

    ClientBuilder builder(Settings settings) {
        try {
            return url != null ? Client.builder(url) : builderOf(settings);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private static ClientBuilder builderOf(Settings settings) {
        String address = addressOf(settings.listen());
        String certificate = settings.listen().tlsCertificateFile();
        if (certificate.isEmpty()) {
            return Client.builder("tcp://" + address);
        }
        PemFile file =
                new PemFile("listen.tls_certificate_file", settings.directory().resolve(certificate));
        return Client.builder("tls://" + address).tls(PinnedCertificate.contextFor(file));
    }

    private static String addressOf(Settings.Listen listen) {
        String host = switch (listen.host()) {
            case "0.0.0.0", "::" -> "127.0.0.1";
            case String address when address.contains(":") -> "[" + address + "]";
            case String name -> name;
        };
        return host + ":" + listen.port();
    }
}
