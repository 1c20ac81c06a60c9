package dev.stemcall.client.csharp;

import dev.stemcall.contract.json.ClientView;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A contract as the templates see it: every name and expression is already C#. */
final class CSharpModel {
    record Member(String name, long number) {}

    record EnumModel(String declared, String name, String base, String method, List<Member> members) {}

    record Value(String name, String type, String zero, String read, String write) {}

    record RecordModel(String declared, String name, boolean struct, List<Value> fields) {}

    record Handler(String delegateName, CallModel call) {}

    private final Contract contract;
    private final CSharpTypes types;

    CSharpModel(Contract contract) {
        this.contract = contract;
        types = new CSharpTypes(contract);
    }

    List<EnumModel> enums() {
        return contract.enums().stream().map(this::enumModel).toList();
    }

    List<RecordModel> records() {
        return contract.records().stream().map(this::recordModel).toList();
    }

    List<RecordModel> allRecords() {
        return ClientView.allRecords(contract).stream().map(this::recordModel).toList();
    }

    List<CallModel> calls() {
        return contract.calls().stream()
                .map(call -> new CallModel(call, call.name(), types))
                .toList();
    }

    KindModel player() {
        return kindModel(contract.kind(Kind.PLAYER).orElseThrow());
    }

    List<KindModel> kinds() {
        return contract.kinds().stream()
                .filter(kind -> kind.family() != Family.PLAYER)
                .map(this::kindModel)
                .toList();
    }

    List<KindModel> allKinds() {
        return contract.kinds().stream().map(this::kindModel).toList();
    }

    boolean hasProperties() {
        return contract.kinds().stream().anyMatch(kind -> !kind.properties().isEmpty());
    }

    boolean hasHistory() {
        return contract.hasHistory();
    }

    List<Handler> handlers() {
        List<CallModel> calls = CallModel.named(
                contract, types, "Handlers Dispatch", call -> call.target().reachesClients());
        String members = calls.stream().map(call -> call.name).collect(Collectors.joining(" "));
        CSharpNames delegates = CSharpNames.forMembers(types.allNames() + " " + members);
        return calls.stream()
                .map(call -> new Handler(delegates.claim(call.label() + "Handler"), call))
                .toList();
    }

    List<String> hstrings() {
        return contract.hstrings().stream().map(CSharpModel::literal).toList();
    }

    private static String literal(String text) {
        return text.chars()
                .mapToObj(c ->
                        c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private EnumModel enumModel(EnumType type) {
        CSharpNames scope = CSharpNames.forEnumMembers();
        List<Member> members = type.members().entrySet().stream()
                .map(member -> new Member(scope.claim(member.getKey()), member.getValue()))
                .toList();
        return new EnumModel(
                type.name(), types.spell(type), types.spell(type.base()), CSharpTypes.method(type.base()), members);
    }

    private RecordModel recordModel(RecordType type) {
        List<String> names = types.fieldNames(type);
        List<Value> fields = IntStream.range(0, names.size())
                .mapToObj(i -> value(names.get(i), type.fields().get(i).type()))
                .toList();
        return new RecordModel(type.name(), types.spell(type), type.isStruct(), fields);
    }

    private Value value(String name, Type type) {
        return new Value(
                name, types.spell(type), types.zero(type), types.read(type), types.write(type, "value." + name));
    }

    private KindModel kindModel(Kind kind) {
        return new KindModel(contract, kind, types);
    }
}
