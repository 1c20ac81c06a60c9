package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.HttpRoute;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.contract.model.MatchQueue;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.model.Timer;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One tag in its canonical spelling: the form in which a contract is stored. Lines are not kept, so that moving a tag
 * within its file changes nothing.
 *
 * @param source the declaring file, or empty where the model doesn't keep one
 */
public record Declaration(String tag, String source) {
    public static Declaration of(Call call) {
        return new Declaration(TagWriter.of(call), call.origin().file());
    }

    /** The contract's calls, by receiver and name. */
    public static List<Call> sortedCalls(Contract contract) {
        return contract.calls().stream()
                .sorted(Comparator.comparing(Call::target).thenComparing(Call::name))
                .toList();
    }

    /** The contract's enums, records and hstrings, in alphabetical order. */
    public static List<Declaration> types(Contract contract) {
        return sorted(Stream.of(
                        contract.enums().stream().map(TagWriter::of),
                        contract.records().stream().map(TagWriter::of),
                        contract.hstrings().stream().map(TagWriter::hstring))
                .flatMap(tags -> tags.map(tag -> new Declaration(tag, ""))));
    }

    /** The contract's kinds, properties and timers, in alphabetical order. */
    public static List<Declaration> world(Contract contract) {
        List<Kind> declared = contract.kinds().stream()
                .filter(kind -> !kind.name().equals(Kind.PLAYER) && !kind.name().equals(Kind.AREA))
                .toList();
        return sorted(Stream.of(
                        each(declared, TagWriter::of, Kind::origin),
                        each(contract.properties(), TagWriter::of, Property::origin),
                        each(contract.timers(), TagWriter::of, Timer::origin))
                .flatMap(tags -> tags));
    }

    /** The contract's queues, routes and leaderboards, in alphabetical order. */
    public static List<Declaration> services(Contract contract) {
        return sorted(Stream.of(
                        each(contract.queues(), TagWriter::of, MatchQueue::origin),
                        each(contract.routes(), TagWriter::of, HttpRoute::origin),
                        each(contract.leaderboards(), TagWriter::of, Leaderboard::origin))
                .flatMap(tags -> tags));
    }

    /**
     * The contract that these declare.
     *
     * @throws IllegalArgumentException with the first fault, if they break any rule of tags
     */
    public static Contract parse(List<Declaration> declarations) {
        Problems problems = new Problems();
        List<SourceFile> files = declarations.stream()
                .map(it -> new SourceFile(it.source(), "///@ " + it.tag()))
                .toList();
        Contract contract = TagParser.parse(files, problems);
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(
                    "it holds a bad declaration: " + problems.all().get(0).message());
        }
        return contract;
    }

    private static <T> Stream<Declaration> each(List<T> items, Function<T, String> tag, Function<T, Origin> origin) {
        return items.stream()
                .map(item -> new Declaration(tag.apply(item), origin.apply(item).file()));
    }

    private static List<Declaration> sorted(Stream<Declaration> declarations) {
        return declarations
                .sorted(Comparator.comparing(Declaration::tag).thenComparing(Declaration::source))
                .toList();
    }
}
