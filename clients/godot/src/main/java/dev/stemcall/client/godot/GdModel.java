package dev.stemcall.client.godot;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.contract.model.Target;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A contract as the templates see it: every name and expression is already GDScript. */
final class GdModel {
    /** What one file is rendered from. */
    sealed interface Script {
        String className();
    }

    record Member(String name, long number) {}

    record EnumScript(String className, String declared, Scalar base, List<Member> members) implements Script {}

    record Value(String name, String type, String zero, Type spelling) {}

    record RecordScript(String className, String declared, boolean struct, int minBytes, List<Value> fields)
            implements Script {}

    /** @param smoothType the type of its smoothed value; empty if it has none */
    record PropertyModel(String id, String label, int index, boolean owned, Value value, String smoothType) {
        boolean smoothed() {
            return !smoothType.isEmpty();
        }
    }

    /** The names of the built-in members are claimed last, so that a declared one wins. */
    record Realtime(List<GdCall> inputs, String smooth, String predicted, String control) {
        boolean hasInputs() {
            return !inputs.isEmpty();
        }
    }

    record Caller(String callerClass, List<GdCall> calls) {}

    record KindScript(
            String className,
            String declared,
            Family family,
            String base,
            List<PropertyModel> properties,
            List<Caller> callers,
            boolean hasServerCalls,
            boolean hasRelays,
            Realtime realtime)
            implements Script {
        String familyName() {
            return family.name();
        }

        boolean hasSmoothed() {
            return properties.stream().anyMatch(PropertyModel::smoothed);
        }
    }

    record HandlersScript(String className, List<GdCall> signals, List<GdCall> requests) implements Script {}

    record ContractScript(
            String className,
            List<EnumScript> enums,
            List<RecordScript> records,
            List<KindScript> kinds,
            List<GdCall> calls,
            List<String> hstrings,
            boolean hasHistory)
            implements Script {}

    private static final String OF_WORLD_OBJECTS = "alive area area_id areas changed entities id kind name"
            + " owner owner_id players relay server_call vanished";

    final List<EnumScript> enums;
    final List<RecordScript> records;
    final List<KindScript> kinds;

    private final Contract contract;
    private final GdTypes types;
    private final List<GdCall> received;
    private final List<GdCall> sent = new ArrayList<>();

    GdModel(Contract contract) {
        this.contract = contract;
        types = new GdTypes(contract);
        received = named(call -> call.target().reachesClients());
        enums = contract.enums().stream().map(this::enumScript).toList();
        records = contract.records().stream().map(this::recordScript).toList();
        kinds = contract.kinds().stream().map(this::kindScript).toList();
    }

    ContractScript contractScript() {
        List<GdCall> calls = Stream.concat(sent.stream(), received.stream()).toList();
        List<String> hstrings =
                contract.hstrings().stream().map(GdModel::literal).toList();
        return new ContractScript("StemContract", enums, records, kinds, calls, hstrings, contract.hasHistory());
    }

    HandlersScript handlersScript() {
        return new HandlersScript(
                "StemHandlers",
                received.stream().filter(call -> !call.request).toList(),
                received.stream().filter(call -> call.request).toList());
    }

    private static String literal(String text) {
        return text.codePoints()
                .mapToObj(c -> Character.isLetterOrDigit(c) || (c >= ' ' && c <= '~' && c != '"' && c != '\\')
                        ? Character.toString(c)
                        : "\\U%06x".formatted(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private EnumScript enumScript(EnumType type) {
        GdNames scope = GdNames.forLocals();
        List<Member> members = type.members().entrySet().stream()
                .map(member -> new Member(scope.claimConstant(member.getKey()), member.getValue()))
                .toList();
        return new EnumScript(types.className(type.name()), type.name(), type.base(), members);
    }

    private RecordScript recordScript(RecordType type) {
        GdNames scope = GdNames.forMembers("");
        List<Value> fields = type.fields().stream()
                .map(field -> value(scope.claim(field.name()), field.type()))
                .toList();
        return new RecordScript(types.className(type.name()), type.name(), type.isStruct(), type.minBytes(), fields);
    }

    private Value value(String name, Type type) {
        return new Value(name, types.spell(type), types.zero(type), type);
    }

    private KindScript kindScript(Kind kind) {
        GdNames scope = GdNames.forMembers(OF_WORLD_OBJECTS);
        List<PropertyModel> properties = kind.properties().stream()
                .map(property -> new PropertyModel(
                        "0x%08x".formatted(property.id()),
                        property.toString(),
                        kind.properties().indexOf(property),
                        property.sync() == Sync.OWNER,
                        value(scope.claim(property.name()), property.type()),
                        types.spellSmoothed(property.type())))
                .toList();
        Predicate<Call> here =
                call -> kind.name().equals(Objects.toString(call.options().on(), Kind.PLAYER));
        List<GdCall> toServer = named(here.and(call -> call.target() == Target.SERVER));
        List<GdCall> relays = named(here.and(Call::relayable));
        sent.addAll(toServer);
        List<Caller> callers = Stream.of(new Caller("ServerCaller", toServer), new Caller("RelayCaller", relays))
                .filter(caller -> !caller.calls().isEmpty())
                .toList();
        String base = switch (kind.family()) {
            case PLAYER -> "StemcallPlayer";
            case AREA -> "StemcallArea";
            case ENTITY -> "StemcallEntity";
        };
        return new KindScript(
                types.className(kind.name()),
                kind.name(),
                kind.family(),
                base,
                properties,
                callers,
                !toServer.isEmpty(),
                !relays.isEmpty(),
                new Realtime(
                        toServer.stream().filter(GdCall::input).toList(),
                        scope.claim("smooth"),
                        scope.claim("predicted"),
                        scope.claim("control")));
    }

    private List<GdCall> named(Predicate<Call> chosen) {
        GdNames scope = GdNames.forMembers("");
        return contract.calls().stream()
                .filter(chosen)
                .map(call -> new GdCall(call, scope.claim(call.name()), types))
                .toList();
    }
}
