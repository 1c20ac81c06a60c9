package dev.stemcall.host.storage;

import java.nio.file.Path;
import java.util.List;

/** A kind of database, found by {@link ServiceLoader}. Making one must load no driver. */
public interface StoreProvider {
    /** The schemes of {@code storage.url} that this serves. */
    List<String> schemes();

    /** Checks the URL, and leaves the database alone until the first operation. */
    Store open(String url, Path directory);

    Backups backups(String url, Path directory);
}
