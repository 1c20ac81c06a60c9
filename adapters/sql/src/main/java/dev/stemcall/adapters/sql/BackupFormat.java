package dev.stemcall.adapters.sql;

import dev.stemcall.wire.Failure;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A backup file: gzip around the text {@code stemcall backup}, the format's version and the schema's, then the rows, each
 * the number of its table and its tagged values, and then 0. Numbers are big-endian. Gzip's checksum covers it all.
 */
final class BackupFormat {
    /** A table that holds a game's data. Files depend on the numbers and on the order of the columns. */
    record Table(int number, int sinceSchema, String name, List<String> columns) {
        Table(int number, int sinceSchema, String name, String columns) {
            this(number, sinceSchema, "stemcall_" + name, List.of(columns.split(" ", -1)));
        }
    }

    /** Receives the rows of a file. */
    interface RowSink {
        void accept(Table table, @Nullable Object[] values) throws SQLException;
    }

    /** A host counts as soon as it starts, so rows here don't mean that a game has data. */
    static final Table COUNTERS = new Table(2, 2, "counters", "name last_value");

    static final List<Table> TABLES = List.of(
            new Table(1, 1, "values", "key version held_until value"),
            COUNTERS,
            new Table(3, 2, "saved", "owner entity property value"),
            new Table(4, 2, "calls", "id account payload"),
            new Table(5, 2, "once_keys", "account key used_at"),
            new Table(6, 2, "boards", "name period division id lowest last_number"),
            new Table(7, 2, "scores", "account board sort_key score data"),
            new Table(8, 2, "rank_pages", "board page content"),
            new Table(9, 2, "ended_periods", "name period"),
            new Table(10, 2, "identities", "identity account retired"),
            new Table(11, 2, "bans", "account reason until"));

    private static final byte[] MAGIC = "stemcall backup".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 1;
    private static final int END = 0;
    private static final int NULL = 0;
    private static final int INT64 = 1;
    private static final int FLOAT64 = 2;
    private static final int BYTES = 3;
    private static final int BUFFER_BYTES = 64 << 10;

    private BackupFormat() {}

    static DataOutputStream begin(OutputStream file, int schema) throws IOException {
        DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(file, BUFFER_BYTES), BUFFER_BYTES));
        out.write(MAGIC);
        out.writeInt(VERSION);
        out.writeInt(schema);
        return out;
    }

    static void writeRow(DataOutputStream out, Table table, ResultSet row) throws IOException, SQLException {
        out.writeByte(table.number());
        for (int column = 1; column <= table.columns().size(); column++) {
            switch (row.getObject(column)) {
                case null -> out.writeByte(NULL);
                case Double number -> {
                    out.writeByte(FLOAT64);
                    out.writeDouble(number);
                }
                case Number number -> {
                    out.writeByte(INT64);
                    out.writeLong(number.longValue());
                }
                default -> {
                    byte[] bytes = row.getBytes(column);
                    out.writeByte(BYTES);
                    out.writeInt(bytes.length);
                    out.write(bytes);
                }
            }
        }
    }

    /** Closes the stream. A file that never gets here has no end, and can't be restored. */
    static void end(DataOutputStream out) throws IOException {
        out.writeByte(END);
        out.close();
    }

    /** Gives the number of rows. Only then is the file known to be whole, so the caller must be able to undo them. */
    static long read(InputStream file, RowSink sink) throws IOException, SQLException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(new GZIPInputStream(file, BUFFER_BYTES), BUFFER_BYTES))) {
            if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
                throw damaged();
            } else if (in.readInt() > VERSION || in.readInt() > Schema.VERSION) {
                throw Failure.malformed("a newer version of Stemcall made this backup; restore it with that version");
            }
            long rows = 0;
            for (int number = in.readUnsignedByte(); number != END; number = in.readUnsignedByte(), rows++) {
                Table table = table(number);
                @Nullable Object[] values = new @Nullable Object[table.columns().size()];
                for (int i = 0; i < values.length; i++) {
                    values[i] = readValue(in);
                }
                sink.accept(table, values);
            }
            // This read verifies the checksum.
            if (in.read() >= 0) {
                throw damaged();
            }
            return rows;
        } catch (EOFException cutOff) {
            throw Failure.malformed("the backup is incomplete");
        } catch (ZipException broken) {
            throw damaged();
        }
    }

    private static Table table(int number) {
        return TABLES.stream()
                .filter(table -> table.number() == number)
                .findFirst()
                .orElseThrow(BackupFormat::damaged);
    }

    private static @Nullable Object readValue(DataInputStream in) throws IOException {
        return switch (in.readUnsignedByte()) {
            case NULL -> null;
            case INT64 -> in.readLong();
            case FLOAT64 -> in.readDouble();
            case BYTES -> {
                int length = in.readInt();
                if (length < 0) {
                    throw damaged();
                }
                byte[] bytes = in.readNBytes(length);
                if (bytes.length < length) {
                    throw new EOFException();
                }
                yield bytes;
            }
            default -> throw damaged();
        };
    }

    private static Failure damaged() {
        return Failure.malformed("the file is damaged, or is not a Stemcall backup");
    }
}
