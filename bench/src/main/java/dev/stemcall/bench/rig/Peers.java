package dev.stemcall.bench.rig;

import dev.stemcall.integration.services.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** The other servers, which come from npm. */
public final class Peers {
    private static final Path FOLDER = Rig.ROOT.resolve("bench");
    private static final String BUN = FOLDER.resolve("node_modules/.bin/bun").toString();

    private Peers() {}

    static List<String> command(Contender peer, String script, int port) throws IOException, InterruptedException {
        install();
        String runtime = peer == Contender.COLYSEUS || peer == Contender.SOCKET_IO ? "node" : BUN;

        return List.of("env", "NODE_ENV=production", runtime, FOLDER + "/peers/" + script + ".js", "" + port);
    }

    /** A sentence that names the runtimes, or nothing if no peer is among these. */
    public static String versions(Collection<Contender> contenders) throws IOException, InterruptedException {
        return contenders.stream().allMatch(Contender::isStemcall)
                ? ""
                : " Node %s, Bun %s.".formatted(version("node"), version(BUN));
    }

    private static String version(String runtime) throws IOException, InterruptedException {
        return Programs.run(FOLDER, List.of(runtime, "--version")).strip().replace("v", "");
    }

    private static void install() throws IOException, InterruptedException {
        if (FOLDER.resolve("node_modules").toFile().lastModified()
                < FOLDER.resolve("package-lock.json").toFile().lastModified()) {
            System.err.println("Installing the peers...");
            Programs.run(FOLDER, List.of("npm", "ci", "--no-audit", "--no-fund"));
        }
    }
}
