package dev.stemcall.host.storage;

import dev.stemcall.host.settings.Settings;

/** Picks the store that the settings name. */
public final class Stores {
    private Stores() {}

    /** Does no I/O. A URL that can't be used is a BadSetting whose message holds no password. */
    public static Store open(Settings settings) {
        return provider(settings).open(settings.storage().url(), settings.directory());
    }

    public static Backups backups(Settings settings) {
        return provider(settings).backups(settings.storage().url(), settings.directory());
    }

    private static StoreProvider provider(Settings settings) {
        return ServiceUrl.provider(
                "storage.url", settings.storage().url(), StoreProvider.class, StoreProvider::schemes);
    }
}
