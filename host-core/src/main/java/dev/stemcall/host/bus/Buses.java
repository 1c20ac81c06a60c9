package dev.stemcall.host.bus;

import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SetupError;
import dev.stemcall.host.storage.ServiceUrl;
import java.io.IOException;
import java.util.regex.Pattern;

/** Picks the bus that the settings name. */
public final class Buses {
    private static final Pattern NAME = Pattern.compile("[\\w-]+");

    private Buses() {}

    /**
     * Waits until the broker has let it in. With no {@code cluster.bus} it gives a new bus in memory, for the nodes of
     * this process to share. A bad setting is a BadSetting, and a broker that can't be used a
     * SetupError; no message holds a password.
     */
    public static Bus open(Settings settings) {
        Settings.Cluster cluster = settings.cluster();
        if (!NAME.matcher(cluster.name()).matches()) {
            throw new BadSetting("cluster.name must be letters, digits, - and _");
        }
        return new ClusterBus(cluster.name(), cluster.bus().isEmpty() ? new MemoryBus() : connect(settings));
    }

    private static Bus connect(Settings settings) {
        String text = settings.cluster().bus();
        BusProvider provider = ServiceUrl.provider("cluster.bus", text, BusProvider.class, BusProvider::schemes);
        ServiceUrl url = ServiceUrl.parse("cluster.bus", text);
        try {
            return provider.open(url, settings.directory());
        } catch (IOException failed) {
            throw new SetupError("cluster.bus: can't use " + url + ": " + failed.getMessage());
        }
    }
}
