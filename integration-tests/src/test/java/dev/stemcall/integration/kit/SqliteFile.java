package dev.stemcall.integration.kit;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A project's default database, as another program sees it. */
public record SqliteFile(Project project) {
    /** Gives the first column of each row, if there are any. */
    public List<String> run(String sql) {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + path() + "?busy_timeout=60000");
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    public Path path() {
        return project.folder().resolve("data/stemcall.db");
    }

    /** Each saved row, as its owner, its property and its value in hexadecimal. */
    public List<String> saved() {
        return run(
                "SELECT owner || ' ' || property || ' ' || hex(value) FROM stemcall_saved ORDER BY owner, entity, property");
    }

    /** Makes commits of saved properties fail. Everything else goes on working. */
    public void rejectSaves() {
        run("CREATE TRIGGER outage BEFORE INSERT ON stemcall_saved BEGIN SELECT RAISE(ABORT, 'an outage'); END");
    }

    public void acceptSaves() {
        run("DROP TRIGGER IF EXISTS outage");
    }
}
