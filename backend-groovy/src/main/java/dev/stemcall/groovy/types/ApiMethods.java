package dev.stemcall.groovy.types;

import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.Arguments;
import dev.stemcall.host.api.model.Member;
import dev.stemcall.host.api.model.Overload;
import dev.stemcall.host.api.model.Route;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.host.api.model.ValueType.Simple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.groovy.util.BeanUtils;
import org.jspecify.annotations.Nullable;

/**
 * Spells the API's members as Groovy methods. Their bodies are empty, which is much quicker to compile; {@code
 * ApiBodies} fills them in.
 */
public final class ApiMethods {
    private final boolean documented;
    private final Function<Route, String> callClasses;

    /** Only editors need the comments and the parameters' names, which are slow to read. */
    ApiMethods(boolean documented, Function<Route, String> callClasses) {
        this.documented = documented;
        this.callClasses = callClasses;
    }

    /** A test's methods wait by themselves, so that it reads straight. */
    public static boolean awaitsByItself(Member member) {
        return member.owner().equals(ScriptApi.GAME);
    }

    /** Whether it can be called as in {@code spawn('Door', Open: true)}, where Groovy passes the map first. */
    public static boolean takesNamedArguments(Overload overload) {
        List<ValueType> parameters = overload.parameters();
        return parameters.size() > 1
                && Arguments.takesFields(parameters.getLast())
                && !Set.of("Map", "Object").contains(taken(parameters.getFirst()));
    }

    /** What follows {@code get} and {@code set}. */
    static String accessor(Member member) {
        return BeanUtils.capitalize(member.name());
    }

    /** The generated class of a type. */
    public static String className(ApiType type) {
        if (type.isGameObject() || Names.API.contains(type.name())) {
            return type.name();
        }
        return (type.equals(ScriptApi.GAME) ? TypeSources.TEST_PACKAGE : TypeSources.API_PACKAGE) + type.name();
    }

    List<String> of(ApiType type) {
        return type.members().stream().flatMap(member -> of(member).stream()).toList();
    }

    /** Each method of the member, with its comment. */
    List<String> of(Member member) {
        // Overloads that Groovy can't tell apart are one method: the binding picks by the values.
        Map<String, String> methods = new LinkedHashMap<>();
        for (Overload overload : member.overloads()) {
            String name = member.isProperty() ? "get" + accessor(member) : member.name();
            declare(member, name, overload, null, methods);
            for (ValueType parameter : overload.parameters()) {
                if (parameter instanceof ValueType.KindName kind) {
                    declare(member, name, overload, kind.family(), methods);
                }
            }
        }
        Overload setter = member.setter();
        if (setter != null) {
            declare(member, "set" + accessor(member), setter, null, methods);
        }
        return List.copyOf(methods.values());
    }

    /** With {@code narrowed}, the kind is given as its class. */
    private void declare(
            Member member, String name, Overload overload, @Nullable ApiType narrowed, Map<String, String> methods) {
        List<String> parameters = new ArrayList<>();
        for (ValueType type : overload.parameters()) {
            int index = parameters.size();
            parameters.add((narrowed != null && type instanceof ValueType.KindName
                            ? "java.lang.Class<K$>"
                            : taken(type))
                    + (overload.isVariadic() && index == overload.parameters().size() - 1 ? "... " : " ")
                    + (documented ? Names.variable(overload.parameterNames().get(index)) : "p" + index));
        }
        String head = comment(member, overload)
                + (member.owner().equals(ScriptApi.HOST) ? "static " : "")
                + (narrowed == null ? "" : "<K$ extends " + narrowed + "> ")
                + result(member, overload, narrowed) + " " + Names.method(name, parameters.size());
        add(name, head, parameters, methods);
        if (takesNamedArguments(overload)) {
            Collections.rotate(parameters, 1);
            add(name, head, parameters, methods);
        }
    }

    private static void add(String name, String head, List<String> parameters, Map<String, String> methods) {
        String erased =
                name + TypeSources.list(parameters, parameter -> parameter.split("[< ]", 2)[0]);
        methods.putIfAbsent(erased, head + "(" + String.join(", ", parameters) + ") { }");
    }

    private String comment(Member member, Overload overload) {
        String doc = !documented
                ? ""
                : overload.doc().isEmpty() ? member.overloads().getLast().doc() : overload.doc();
        return doc.isEmpty() ? "" : "/** " + doc + " */\n    ";
    }

    private String result(Member member, Overload overload, @Nullable ApiType narrowed) {
        boolean audience = member.owner().equals(ScriptApi.AUDIENCE);
        if (overload.result() instanceof ValueType.Calls calls) {
            return audience ? "C$" : callClasses.apply(calls.route());
        } else if (overload.narrowsAudience()) {
            return audience ? "Audience<C$>" : "Audience<? extends " + callClasses.apply(Route.CLIENT) + ">";
        }
        return given(
                awaitsByItself(member) && overload.result() instanceof ValueType.FutureOf future
                        ? future.value()
                        : overload.result(),
                narrowed);
    }

    /** The type of what scripts are given. */
    static String given(ValueType type, @Nullable ApiType narrowed) {
        return switch (type) {
            case Simple.VOID -> "void";
            case Simple.BOOLEAN -> "boolean";
            case Simple.INT -> "int";
            case Simple.LONG -> "long";
            case Simple.DOUBLE -> "double";
            default -> boxed(type, narrowed);
        };
    }

    private static String boxed(ValueType type, @Nullable ApiType narrowed) {
        return switch (type) {
            case Simple simple ->
                switch (simple) {
                    case VOID -> "java.lang.Void";
                    case BOOLEAN -> "Boolean";
                    case INT -> "Integer";
                    case LONG, MILLIS -> "Long";
                    case DOUBLE -> "Double";
                    case TEXT -> "String";
                    case BYTES -> "byte[]";
                    case INSTANT -> "java.time.Instant";
                    case POINT -> dev.stemcall.host.api.Point.class.getName();
                    case FAILURE -> "Failure";
                    case ANY -> "Object";
                };
            case ValueType.OrNull nullable -> boxed(nullable.inner(), narrowed);
            case ValueType.ListOf list -> "List<" + boxed(list.element(), narrowed) + ">";
            case ValueType.MapOf map -> "Map<String, " + boxed(map.value(), narrowed) + ">";
            case ValueType.FutureOf future ->
                "java.util.concurrent.CompletableFuture<" + boxed(future.value(), narrowed) + ">";
            case ValueType.Choice _, ValueType.KindName _ -> "String";
            case ValueType.Calls _ -> "dev.stemcall.groovy.api.Sender";
            case ValueType.Api api when api.type().equals(narrowed) -> "K$";
            case ValueType.Api api ->
                className(api.type()) + (api.type().equals(ScriptApi.AUDIENCE) ? "<ClientCalls>" : "");
        };
    }

    /** The type of what scripts may hand over, which is wider where the binding checks the value. */
    private static String taken(ValueType type) {
        return switch (type) {
            case Simple.BOOLEAN, Simple.INT, Simple.LONG -> given(type, null);
            default -> inside(type);
        };
    }

    private static String inside(ValueType type) {
        return switch (type) {
            case Simple.INT, Simple.LONG, Simple.DOUBLE, Simple.MILLIS -> "Number";
            case Simple.TEXT -> "CharSequence";
            case Simple.POINT, Simple.INSTANT -> "Object";
            case ValueType.Choice _, ValueType.KindName _ -> "CharSequence";
            case ValueType.OrNull nullable -> inside(nullable.inner());
            case ValueType.ListOf list -> "java.util.Collection<? extends " + inside(list.element()) + ">";
            default -> Arguments.takesFields(type) ? "Map" : boxed(type, null);
        };
    }
}
