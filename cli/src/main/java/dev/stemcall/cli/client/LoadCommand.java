package dev.stemcall.cli.client;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.cli.command.UserFiles;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code stemcall load}. */
@Command(name = "load", description = "Run bots from the client side of the scripts, and report rates and latencies.")
public final class LoadCommand implements Callable<Integer> {
    /** Each bot is pinged once a second, but not all in the same instant. */
    private static final int STEPS_PER_SECOND = 20;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Mixin
    HostOptions host = new HostOptions();

    @Option(names = "--bots", paramLabel = "N", description = "The number of bots (default: 10).")
    int bots = 10;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "How long to run after all bots have connected (default: 10).")
    int seconds = 10;

    @Option(
            names = "--tokens",
            paramLabel = "FILE",
            description = "A file with one login token per line, one for each bot (default: guests).")
    @Nullable
    Path tokenFile;

    @Override
    public Integer call() throws InterruptedException {
        CommandLine command = spec.commandLine();
        if (bots < 1 || seconds < 1) {
            throw new ParameterException(command, "--bots and --seconds must be at least 1");
        }
        Settings settings = host.settings(project);
        List<String> tokens = tokens();
        LoadStatistics statistics = new LoadStatistics();
        try (BotGroup swarm = new BotGroup(settings, statistics)) {
            command.getErr().println("loading the scripts for " + bots + " bots");
            swarm.load(project.compile(), bots);
            command.getErr().println("connecting");
            connect(swarm, settings, tokens);
            LoadStatistics.Totals start = statistics.totals();
            int played = play(swarm, statistics, command.getErr());
            command.getOut()
                    .println(bots + " bots for " + played + " s: "
                            + statistics.totals().ratesSince(start));
        }
        statistics.report(command.getOut());
        return statistics.lostBots() == 0 ? 0 : 1;
    }

    private void connect(BotGroup swarm, Settings settings, List<String> tokens) {
        try {
            swarm.connect(bot -> host.builder(settings).token(tokens.get(bot)));
        } catch (Failure failure) {
            if (tokenFile == null && (failure.code() == Code.UNAUTHENTICATED || failure.code() == Code.REFUSED)) {
                throw new CommandFailed(
                        failure.getMessage() + "; bots log in as guests, unless --tokens FILE has a token for each");
            }
            throw failure;
        }
    }

    /** Ends early if no bot is left. Gives the seconds played. */
    private int play(BotGroup swarm, LoadStatistics statistics, PrintWriter progress) throws InterruptedException {
        int played = 0;
        while (played < seconds && statistics.lostBots() < bots) {
            LoadStatistics.Totals before = statistics.totals();
            for (int step = 0; step < STEPS_PER_SECOND; step++) {
                swarm.ping(step, STEPS_PER_SECOND);
                TimeUnit.NANOSECONDS.sleep(
                        before.nanos() + (step + 1) * 1_000_000_000L / STEPS_PER_SECOND - System.nanoTime());
            }
            progress.println(++played + " s: " + swarm.online() + " online, "
                    + statistics.totals().ratesSince(before));
        }
        return played;
    }

    private List<String> tokens() {
        if (tokenFile == null) {
            return Collections.nCopies(bots, "");
        }
        List<String> tokens = UserFiles.read(
                        tokenFile, bytes -> new String(bytes, StandardCharsets.UTF_8), "give a file of tokens")
                .replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        if (tokens.size() < bots) {
            throw new CommandFailed(tokenFile + " has " + tokens.size() + " tokens for " + bots
                    + " bots; an account has one player at a time, so each needs its own");
        }
        return tokens;
    }
}
