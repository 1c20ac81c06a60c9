package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.rig.Rig;
import java.util.List;
import java.util.Locale;

/** The benchmarks, in the order in which they run. */
public enum Benchmark {
    RATES,
    LATENCY,
    IDLE,
    GAME,
    WORLDS,
    CONTINENT,
    ENTITIES,
    FLAT,
    VALIDATION,
    START,
    WARMUP,
    RELOAD,
    PACKAGES,
    SAVES,
    TRANSFERS,
    LOGINS,
    RANKS,
    CONSOLE,
    CLUSTER,
    MOVES,
    TICKETS,
    JOINS;

    public List<Table> run(Rig rig) throws Exception {
        return switch (this) {
            case RATES -> Rates.run(rig);
            case LATENCY -> Latency.run(rig);
            case IDLE -> Idle.run(rig);
            case GAME -> Game.run(rig);
            case WORLDS -> Worlds.besideColyseus(rig);
            case CONTINENT -> Worlds.growing(rig);
            case ENTITIES -> Entities.run(rig);
            case FLAT -> Flat.run(rig);
            case VALIDATION -> Validation.run(rig);
            case START -> List.of(Start.launches(rig));
            case WARMUP -> List.of(Start.warmUps(rig));
            case RELOAD -> Reload.run(rig);
            case PACKAGES -> Packages.run(rig);
            case SAVES -> Saves.run(rig);
            case TRANSFERS -> Transfers.run(rig);
            case LOGINS -> LoginTimes.run(rig);
            case RANKS -> Ranks.run(rig);
            case CONSOLE -> Console.run(rig);
            case CLUSTER -> Cluster.run(rig);
            case MOVES -> Moves.run(rig);
            case TICKETS -> Tickets.run(rig);
            case JOINS -> Joins.run(rig);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
