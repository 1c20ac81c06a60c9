package dev.stemcall.integration.services;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** PostgreSQL, with a password. Under root it runs as nobody. */
public final class PostgresServer extends LocalServer {
    public static final String PASSWORD = "s3cret/@%+word";

    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path programs;
    private int databases;

    private PostgresServer(Path programs) throws IOException {
        this.programs = programs;
    }

    public static PostgresServer launch() throws IOException, InterruptedException {
        List<Path> debian = IntStream.iterate(30, major -> major >= 14, major -> major - 1)
                .mapToObj(major -> Path.of("/usr/lib/postgresql/" + major + "/bin"))
                .toList();
        PostgresServer server = new PostgresServer(Objects.requireNonNull(
                Programs.find("initdb", debian).toRealPath().getParent()));
        Files.writeString(server.directory.resolve("password"), PASSWORD);
        if (ROOT) {
            Programs.run(server.directory, List.of("chown", "-R", "nobody", "."));
        }
        Programs.run(
                server.directory,
                server.unprivileged(
                        "initdb", "-D data -U game --pwfile=password -A scram-sha-256 -E UTF8 --locale=C --no-sync"));
        server.start();
        return server;
    }

    /** Starts a copy that follows this server, and only reads until it is promoted. */
    public PostgresServer launchStandby() throws IOException, InterruptedException {
        PostgresServer standby = new PostgresServer(programs);
        if (ROOT) {
            Programs.run(standby.directory, List.of("chown", "nobody", "."));
        }
        Programs.run(standby.directory, unprivileged("pg_basebackup", "-D data -R -c fast --no-sync -d " + url()));
        standby.start();
        return standby;
    }

    public void promote() throws IOException, InterruptedException {
        Programs.run(directory, unprivileged("pg_ctl", "promote -D data -w"));
    }

    @Override
    public String url() {
        return url("postgres");
    }

    /** The URL of a database that nothing has used. */
    public String newDatabase() throws SQLException {
        String name = "test" + ++databases;
        try (Connection connection = connect(url());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return url(name);
    }

    /** From now on clients may ask for TLS, and get a certificate for localhost. */
    public Certificates offerTls() throws IOException, InterruptedException, SQLException {
        Certificates files = Certificates.make(directory, "localhost");
        if (ROOT) {
            Programs.run(
                    directory,
                    List.of(
                            "chown",
                            "nobody",
                            files.key().toString(),
                            files.certificate().toString()));
        }
        Files.writeString(
                directory.resolve("data/postgresql.conf"),
                "ssl = on\nssl_cert_file = '" + files.certificate() + "'\nssl_key_file = '" + files.key() + "'\n",
                StandardOpenOption.APPEND);
        Programs.run(directory, unprivileged("pg_ctl", "reload -D data"));
        while (!offersTls()) {
            Thread.sleep(25);
        }
        return files;
    }

    private boolean offersTls() throws SQLException {
        try (Connection connection = connect(url());
                Statement statement = connection.createStatement();
                ResultSet setting = statement.executeQuery("SHOW ssl")) {
            return setting.next() && setting.getBoolean(1);
        }
    }

    /** Connects to the database of one of this server's URLs. */
    public Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + url.substring(url.indexOf('@') + 1), "game", PASSWORD);
    }

    private String url(String database) {
        return "postgresql://game:" + URLEncoder.encode(PASSWORD, StandardCharsets.UTF_8) + "@127.0.0.1:" + port + "/"
                + database;
    }

    @Override
    protected List<String> command() {
        return unprivileged("postgres", "-D data -h 127.0.0.1 -p " + port + " -c unix_socket_directories=");
    }

    @Override
    protected String readyText() {
        return "database system is ready to accept";
    }

    /** Killing only the first process would leave the others serving. */
    @Override
    protected void kill(Process running) throws IOException, InterruptedException {
        Programs.run(directory, unprivileged("pg_ctl", "stop -D data -m immediate -W"));
    }

    private List<String> unprivileged(String program, String arguments) {
        List<String> command = new ArrayList<>();
        if (ROOT) {
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments.split(" ", -1)));
        return command;
    }
}
