package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.model.Target;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the tags of a folder into one contract. An instance serves one parse, on the caller's thread. */
public final class TagParser {
    private static final List<String> KEYWORDS = List.of(
            "RemoteCall",
            "RemoteRequest",
            "Enum",
            "Struct",
            "RefType",
            "HString",
            "Area",
            "Entity",
            "Property",
            "Timer",
            "Queue",
            "Http",
            "Leaderboard");

    private final TypeScope scope = new TypeScope();
    private final TypeTags types = new TypeTags(scope);
    private final CallTags calls = new CallTags(scope);
    private final WorldTags world = new WorldTags(scope);
    private final ServiceTags services = new ServiceTags(scope);
    private final Map<Long, String> hstrings = new LinkedHashMap<>();

    /** Tags that use names wait here until every name is known. */
    private final List<Runnable> uses = new ArrayList<>();

    /** Queues wait here until every property is known. */
    private final List<Tag> queues = new ArrayList<>();

    private TagParser() {}

    /**
     * Adds every fault to {@code problems}, and gives as much of the contract as is sound.
     *
     * @param files in path order
     */
    public static Contract parse(List<SourceFile> files, Problems problems) {
        TagParser parser = new TagParser();
        for (SourceFile file : files) {
            TagLines.of(file, problems).forEach(tag -> tag.attempt(() -> parser.read(tag)));
        }
        return parser.finish();
    }

    private void read(Tag tag) {
        switch (tag.oneOf("a tag's name", KEYWORDS)) {
            case "Enum" -> types.readEnum(tag);
            case "Struct" -> types.declareRecord(tag, true);
            case "RefType" -> types.declareRecord(tag, false);
            case "HString" -> readTexts(tag);
            case "Area" -> world.readKind(tag, Family.AREA);
            case "Entity" -> world.readKind(tag, Family.ENTITY);
            case "Property" -> later(tag, () -> world.readProperty(tag, types.defaults()));
            case "Timer" -> later(tag, () -> world.readTimer(tag));
            case "Queue" -> queues.add(tag);
            case "Http" -> services.readRoute(tag);
            case "Leaderboard" -> services.readLeaderboard(tag);
            case "RemoteRequest" -> later(tag, () -> calls.read(tag, true));
            default -> later(tag, () -> calls.read(tag, false));
        }
    }

    private void later(Tag tag, Runnable reading) {
        uses.add(() -> tag.attempt(reading));
    }

    private void readTexts(Tag tag) {
        do {
            declareText(tag, tag.text("a text"));
        } while (!tag.atEnd());
    }

    private void declareText(Tag tag, String text) {
        String first = hstrings.putIfAbsent(Text.hash(text), text);
        if (first != null && !first.equals(text)) {
            tag.report(Names.quote(first) + " and " + Names.quote(text) + " have the same hash; change one of them");
        }
    }

    /** A client fills in defaults too, so the host has to know their hstrings. */
    private void declareDefaultTexts() {
        List<Type> shared = calls.calls().stream()
                .filter(call -> call.target() != Target.NODE)
                .flatMap(call -> TypeGraph.typesOf(call).stream())
                .toList();
        types.defaultHstrings(TypeGraph.reachable(shared), this::declareText);
    }

    private Contract finish() {
        List<RecordType> records = types.defineRecords();
        uses.forEach(Runnable::run);
        world.checkSight();
        declareDefaultTexts();
        List<Kind> kinds = world.kinds();
        Kind player = kinds.stream()
                .filter(kind -> kind.family() == Family.PLAYER)
                .findFirst()
                .orElseThrow();
        queues.forEach(tag -> tag.attempt(() -> services.readQueue(tag, player)));
        List<String> texts =
                hstrings.values().stream().filter(text -> !text.isEmpty()).toList();
        return new Contract(
                types.enums(),
                records,
                calls.calls(),
                kinds,
                world.timers(),
                texts,
                services.queues(),
                services.routes(),
                services.leaderboards());
    }
}
