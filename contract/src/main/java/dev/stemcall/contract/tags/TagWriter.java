package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.HttpRoute;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.contract.model.MatchQueue;
import dev.stemcall.contract.model.Persist;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.contract.model.Timer;
import dev.stemcall.contract.value.ValueWriter;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.RecordType;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells each declaration one way, without {@code ///@}. {@link TagParser} reads back the same declaration. */
public final class TagWriter {
    private TagWriter() {}

    /** Both size limits are always written, so that "none" is stated as 0. */
    public static String of(Call call) {
        CallOptions options = call.options();
        String role = options.role();
        String relay = options.relay().stream().map(String::valueOf).collect(Collectors.joining("|"));
        return words(
                call.request() ? "RemoteRequest" : "RemoteCall",
                call.target().toString(),
                head(call),
                "MaxBytes " + options.maxBytes(),
                "MaxCollectionSize " + options.maxCollectionSize(),
                number("MaxRate", options.maxRate()),
                role == null ? "" : "Role " + quoted(role),
                name("On", options.on()),
                flag("AnyViewer", options.anyViewer()),
                flag("Relay " + relay, call.relayable()),
                flag("Concurrent", options.concurrent()),
                time("Timeout", options.timeoutMillis()),
                number("Input", options.inputRate()));
    }

    /** A call's name, arguments and answer, such as {@code Add(int32 a, int32 b) -> int32}. */
    public static String head(Call call) {
        String answer = call.request() ? " -> " + (call.result() == null ? "void" : call.result()) : "";
        return call.name() + list(call.parameters().stream()) + answer;
    }

    public static String of(EnumType type) {
        return "Enum " + type + " " + type.base() + " "
                + list(type.members().entrySet().stream().map(member -> member.getKey() + " = " + member.getValue()));
    }

    public static String of(RecordType record) {
        return (record.isStruct() ? "Struct " : "RefType ")
                + record
                + list(record.fields().stream()
                        .map(field ->
                                field.hasDefault() ? field + " = " + ValueWriter.json(field.defaultValue()) : field));
    }

    public static String of(Kind kind) {
        return words(
                kind.family() == Family.AREA ? "Area" : "Entity",
                kind.name(),
                flag("Visible", kind.visible()),
                flag("Primary", kind.primary()),
                number("Capacity", kind.capacity()),
                number("ViewRadius", kind.viewRadius()),
                time("SyncEvery", kind.syncEveryMillis()),
                time("CloseWhenEmpty", kind.closeWhenEmptyMillis()),
                time("Rejoin", kind.rejoinMillis()),
                flag("OutlivesOwner", kind.outlivesOwner() && !kind.persist()),
                flag("Viewpoint", kind.viewpoint()),
                flag("Persist", kind.persist()));
    }

    public static String of(Property property) {
        Object initial = property.initial();
        BigDecimal precision = property.precision();
        return words(
                "Property",
                property.kind(),
                property.type().toString(),
                property.name(),
                initial == null ? "" : "= " + ValueWriter.json(initial),
                flag("Sync " + keyword(property.sync()), property.sync() != Sync.NONE),
                flag("Persist", property.persist() != Persist.NONE),
                flag("Lazy", property.persist() == Persist.LAZY),
                flag("Location", property.location()),
                precision == null ? "" : "Precision " + precision.toPlainString(),
                time("History", property.historyMillis()));
    }

    public static String of(Timer timer) {
        return words("Timer", time(timer.name(), timer.periodMillis()), name("On", timer.on()));
    }

    public static String of(MatchQueue queue) {
        return words(
                "Queue",
                queue.name(),
                name("Into", queue.into()),
                "Teams " + queue.minTeams() + (queue.maxTeams() == queue.minTeams() ? "" : ".." + queue.maxTeams()),
                number("TeamSize", queue.teamSize()),
                name("By", queue.by()),
                flag("Spread " + decimal(queue.spread()), queue.by() != null),
                number("Widen", queue.widen()),
                time("Wait", queue.waitMillis()));
    }

    public static String of(HttpRoute route) {
        return words(
                "Http",
                route.method(),
                route.path(),
                route.name(),
                number("MaxBytes", route.maxBytes()),
                number("MaxRate", route.maxRate()));
    }

    public static String of(Leaderboard board) {
        return words(
                "Leaderboard",
                board.name(),
                keyword(board.operator()),
                flag("Lowest", board.lowest()),
                flag("Reset " + keyword(board.reset()), board.reset() != Leaderboard.Reset.NEVER),
                flag("Lazy", board.lazy()));
    }

    public static String hstring(String text) {
        return "HString " + quoted(text);
    }

    /** Joins the parts. An option that is absent is an empty part. */
    private static String words(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(" "));
    }

    private static String flag(String option, boolean given) {
        return given ? option : "";
    }

    private static String name(String option, @Nullable String name) {
        return flag(option + " " + name, name != null);
    }

    private static String number(String option, double number) {
        return flag(option + " " + decimal(number), number != 0);
    }

    private static String time(String option, long millis) {
        return flag(option + " " + millis + "ms", millis != 0);
    }

    private static String decimal(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    private static String keyword(Enum<?> choice) {
        return choice.name().charAt(0) + choice.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static String list(Stream<?> items) {
        return items.map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
    }
}
