package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.MatchQueue;
import dev.stemcall.contract.model.Property;
import dev.stemcall.wire.Scalar;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what follows one queue's name, once all properties are known. */
final class QueueReader {
    private static final List<String> OPTIONS = List.of("Into", "Teams", "TeamSize", "By", "Spread", "Widen", "Wait");
    private static final int MAX_COUNT = 10_000;

    private final Tag tag;
    private final TypeScope scope;
    private final Kind player;
    private @Nullable Kind into;
    private int minTeams = 2;
    private int maxTeams = 2;
    private int teamSize = 1;
    private @Nullable String by;
    private double spread;
    private double widen;
    private long waitMillis;

    QueueReader(Tag tag, TypeScope scope, Kind player) {
        this.tag = tag;
        this.scope = scope;
        this.player = player;
    }

    MatchQueue read(String name) {
        tag.options(OPTIONS, this::option);
        if (into == null) {
            throw new BadTag("a queue needs the kind of area that its matches are played in; add `Into Kind`");
        }
        checkArea(into);
        checkOptions();
        return new MatchQueue(
                name, into.name(), minTeams, maxTeams, teamSize, by, spread, widen, waitMillis, tag.origin());
    }

    private void option(String option) {
        switch (option) {
            case "Into" -> into = scope.kind(tag);
            case "Teams" -> teams();
            case "TeamSize" -> teamSize = (int) tag.number(option, 1, MAX_COUNT);
            case "By" -> by = rating();
            case "Spread" -> spread = difference(option);
            case "Widen" -> widen = difference(option);
            default -> waitMillis = tag.millis(option);
        }
    }

    /** Rounded to a fixed number of places, so that its canonical spelling is short. */
    private double difference(String option) {
        return Literals.decimal(tag, option, "0", "1e15")
                .setScale(9, RoundingMode.HALF_EVEN)
                .doubleValue();
    }

    private void teams() {
        minTeams = (int) tag.number("Teams", 1, MAX_COUNT);
        maxTeams = minTeams;
        if (tag.accept(".")) {
            tag.expect(".", "in a range such as 2..8");
            maxTeams = (int) tag.number("the end of the range of Teams", minTeams, MAX_COUNT);
        }
    }

    private String rating() {
        String name = tag.name("a property of Player after By");
        Property property = player.property(name).orElse(null);
        if (property == null) {
            List<String> known =
                    player.properties().stream().map(Property::name).toList();
            tag.report("Player has no property " + name + "; "
                    + Names.suggest(name, known, "declare it with `///@ Property Player int32 " + name + "`"));
        } else if (!(property.type() instanceof Scalar type && (type.isInteger() || type.isFloat()))) {
            tag.report("By needs a number, but " + property + " is " + property.type()
                    + "; name an integer or float property");
        }
        return name;
    }

    private void checkArea(Kind kind) {
        int players = maxTeams * teamSize;
        if (!kind.primary()) {
            boolean declaredArea = kind.family() == Family.AREA && !kind.name().equals(Kind.AREA);
            tag.report(kind.name() + " is not a Primary kind of area; "
                    + (declaredArea
                            ? "add Primary to its tag"
                            : "declare one with `///@ Area Match Primary`, and name it"));
        } else if (kind.capacity() != 0 && players > kind.capacity()) {
            tag.report("a full match has " + players + " players, but " + kind.name() + " has Capacity "
                    + kind.capacity() + "; raise it, or lower Teams or TeamSize");
        }
    }

    private void checkOptions() {
        boolean compares = tag.has("Spread") || tag.has("Widen");
        if (by == null && compares) {
            tag.report("Spread and Widen compare a property of Player; add `By Property`, or remove them");
        } else if (by != null && !compares) {
            tag.report("By needs the largest difference between tickets that match; add Spread, as in `Spread 100`");
        }
        if (minTeams == maxTeams && waitMillis != 0) {
            tag.report("Wait is only for a range of teams; remove it, or write a range such as `Teams 2..8`");
        } else if (minTeams != maxTeams && waitMillis == 0) {
            tag.report(
                    "a range of teams needs the time after which the smallest match starts; add Wait, as in `Wait 30s`");
        }
    }
}
