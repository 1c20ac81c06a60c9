package dev.stemcall.host.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Copies all of a game's data out of a database and into one, in a format that every kind of database shares. Methods
 * block, and give the number of rows copied. They throw {@code Failure} with a message for the operator.
 */
public interface Backups {
    /** Writes the data as of one moment. Hosts may be running, and the database is not changed. */
    long backUp(OutputStream out) throws IOException;

    /** Gives each owner's saved rows to {@code reader}, as of one moment. As for a backup, the database is not changed. */
    long readSaved(BiConsumer<String, List<SavedState.Row>> reader);

    /**
     * Restores all of a backup or none of it. No host may be running.
     *
     * @param replace whether to delete the data that is there; if not, a database with data is refused
     */
    long restore(InputStream in, boolean replace) throws IOException;
}
