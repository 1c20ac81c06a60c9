package dev.stemcall.graaljs.types;

import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.Arguments;
import dev.stemcall.host.api.model.Member;
import dev.stemcall.host.api.model.Overload;
import dev.stemcall.host.api.model.Route;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.host.api.model.ValueType.Simple;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.RecordType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells the script API in TypeScript. */
final class ApiDeclarations {
    /** Declarations that say more than the Java types can. They replace the derived ones, or add what is bound by hand. */
    private static final Map<String, List<String>> REFINED = readRefined();

    /** The template's view of one type. */
    record Interface(List<String> doc, String header, List<String> lines, List<String> alias) {}

    private ApiDeclarations() {}

    static List<Interface> interfaces(Contract contract) {
        Set<String> declared = declaredNames(contract);
        return ScriptApi.types().stream()
                .filter(type -> !type.equals(ScriptApi.OBJECT))
                .flatMap(type ->
                        type.isData() ? Stream.of(of(type, declared), options(type)) : Stream.of(of(type, declared)))
                .toList();
    }

    private static Set<String> declaredNames(Contract contract) {
        return Stream.of(
                        contract.kinds().stream().map(Kind::name),
                        contract.enums().stream().map(EnumType::name),
                        contract.records().stream().map(RecordType::name))
                .flatMap(names -> names)
                .collect(Collectors.toSet());
    }

    /** What the interface of a kind extends. Its declared properties hide the built-in members of the same names. */
    static String base(Kind kind) {
        ApiType family = ScriptApi.type(kind.family());
        String base = "$" + family + "<" + kind.name() + "$Calls>";
        String hidden = kind.properties().stream()
                .filter(property -> family.member(property.name()) != null)
                .map(property -> '"' + property.name() + '"')
                .collect(Collectors.joining(" | "));
        return hidden.isEmpty() ? base : "globalThis.Omit<" + base + ", " + hidden + ">";
    }

    private static Interface of(ApiType type, Set<String> declared) {
        List<String> lines = new ArrayList<>();
        for (Member member : type.members()) {
            List<String> refined = REFINED.getOrDefault(member.toString(), REFINED.get("*." + member.name()));
            if (refined != null) {
                comment(member.overloads().getLast().doc(), refined.isEmpty() ? new ArrayList<>() : lines);
                lines.addAll(refined);
            } else {
                declare(member, lines);
            }
        }
        lines.addAll(REFINED.getOrDefault(type.name(), List.of()));
        String parameter = type.isGameObject()
                ? "<Calls extends $Calls>"
                : type.equals(ScriptApi.AUDIENCE) ? "<Calls = $ClientCall>" : "";
        boolean named = !type.isGameObject() && !type.equals(ScriptApi.HOST) && !declared.contains(type.name());
        return new Interface(
                type.doc().isEmpty() ? List.of() : List.of(type.doc()),
                "$" + type + parameter,
                lines,
                named ? List.of(type.name()) : List.of());
    }

    /** A record as a script gives it. */
    private static Interface options(ApiType type) {
        List<String> lines = new ArrayList<>();
        for (Member member : type.members()) {
            comment(member.overloads().getFirst().doc(), lines);
            lines.add(member.name() + (Arguments.isOptionalField(member.type()) ? "?: " : ": ") + sent(member.type())
                    + ";");
        }
        return new Interface(List.of(), "$" + type + "$Sent", lines, List.of());
    }

    private static void declare(Member member, List<String> lines) {
        for (Overload overload : member.overloads()) {
            comment(overload.doc().isEmpty() ? member.overloads().getLast().doc() : overload.doc(), lines);
            if (!member.isProperty()) {
                lines.add(method(member, overload));
                continue;
            }
            String type = result(member, overload, null);
            type = member.isFrozen() && member.type().withoutNull() instanceof ValueType.ListOf
                    ? "readonly " + type
                    : type;
            Overload setter = member.setter();
            if (setter == null) {
                lines.add("readonly " + member.name() + ": " + type + ";");
            } else {
                lines.add("get " + member.name() + "(): " + type + ";");
                lines.add("set " + member.name() + "(value: "
                        + sent(setter.parameters().getFirst()) + ");");
            }
        }
    }

    private static void comment(String doc, List<String> lines) {
        if (!doc.isEmpty()) {
            lines.add("/** " + doc + " */");
        }
    }

    private static String method(Member member, Overload overload) {
        List<String> parameters = new ArrayList<>();
        ApiType narrowed = null;
        for (ValueType type : overload.parameters()) {
            String name = TypeNames.identifier(overload.parameterNames().get(parameters.size()));
            boolean rest = overload.isVariadic()
                    && parameters.size() == overload.parameters().size() - 1;
            parameters.add(rest ? "..." + name + ": " + array(sent(type)) : name + ": " + sent(type));
            narrowed = type instanceof ValueType.KindName kind ? kind.family() : narrowed;
        }
        return member.name() + (narrowed == null ? "" : "<Kind extends keyof " + kindsOf(narrowed) + ">") + "("
                + String.join(", ", parameters) + "): " + result(member, overload, narrowed) + ";";
    }

    private static String kindsOf(ApiType family) {
        return family.equals(ScriptApi.AREA) ? "$Areas" : family.equals(ScriptApi.ENTITY) ? "$Entities" : "$Kinds";
    }

    private static String result(Member member, Overload overload, @Nullable ApiType narrowed) {
        if (overload.result() instanceof ValueType.Calls calls) {
            return calls(member.owner(), calls.route());
        } else if (overload.narrowsAudience()) {
            return "$Audience<" + calls(member.owner(), Route.CLIENT) + ">";
        }
        return spell(overload.result(), false, narrowed);
    }

    private static String calls(ApiType owner, Route route) {
        String sort = route == Route.RELAY ? "RelayCall" : route.toString();
        if (owner.isGameObject() || owner.addressesPlayer()) {
            return (owner.isGameObject() ? "Calls" : "Player$Calls") + "[\"" + sort + "\"]";
        }
        return owner.equals(ScriptApi.AUDIENCE) ? "Calls" : "$" + sort;
    }

    static String received(ValueType type) {
        return spell(type, false, null);
    }

    private static String sent(ValueType type) {
        return spell(type, true, null);
    }

    private static String spell(ValueType type, boolean sent, @Nullable ApiType narrowed) {
        return switch (type) {
            case Simple.VOID -> "void";
            case Simple.BOOLEAN -> "boolean";
            case Simple.TEXT -> "string";
            case Simple.BYTES -> "$Bytes";
            case Simple.INSTANT -> sent ? "number | globalThis.Date" : "number";
            case Simple.POINT -> "$Point";
            case Simple.FAILURE -> "$Failure";
            case Simple.ANY -> sent ? "unknown" : "any";
            case Simple _ -> "number";
            case ValueType.OrNull nullable -> spell(nullable.inner(), sent, narrowed) + " | null";
            case ValueType.ListOf list
            when sent ->
                list.innermost() == Simple.TEXT || list.innermost() == Simple.ANY
                        ? "readonly " + array(sent(list.element()))
                        : "globalThis.Iterable<" + sent(list.element()) + ">";
            case ValueType.ListOf list -> array(spell(list.element(), false, narrowed));
            case ValueType.MapOf map ->
                "{ readonly [key: string]: " + spell(map.value(), sent, narrowed)
                        + (sent || map.value() == Simple.ANY ? " }" : " | undefined }");
            case ValueType.FutureOf future -> "$Promise<" + spell(future.value(), false, narrowed) + ">";
            case ValueType.Choice choice ->
                choice.constants().stream().map(each -> "\"" + each + "\"").collect(Collectors.joining(" | "));
            case ValueType.KindName _ -> "Kind";
            case ValueType.Calls calls -> "$" + calls.route();
            case ValueType.Api api when api.type().equals(narrowed) -> kindsOf(api.type()) + "[Kind]";
            case ValueType.Api api
            when api.type().isGameObject() ->
                api.type().equals(ScriptApi.AREA) ? "AnyArea" : api.type().name();
            case ValueType.Api api -> "$" + api.type() + (sent && api.type().isData() ? "$Sent" : "");
        };
    }

    private static String array(String element) {
        return element.matches("[\\w$\\[\\]]+") ? element + "[]" : "(" + element + ")[]";
    }

    private static Map<String, List<String>> readRefined() {
        Map<String, List<String>> refined = new HashMap<>();
        for (String block : Templates.text(ApiDeclarations.class, "refined.txt").split("\n\n", -1)) {
            List<String> lines =
                    block.lines().filter(line -> !line.startsWith("#")).toList();
            if (!lines.isEmpty()) {
                refined.put(
                        lines.getFirst(),
                        lines.stream().skip(1).map(String::strip).toList());
            }
        }
        return refined;
    }
}
