package dev.stemcall.host.api.model;

import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Point;
import dev.stemcall.host.api.Script;
import dev.stemcall.host.api.model.ValueType.Simple;
import dev.stemcall.wire.Failure;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Reads a {@link ValueType} from a Java signature. */
final class JavaTypes {
    private static final Map<Class<?>, ValueType> SIMPLE = Map.ofEntries(
            Map.entry(void.class, Simple.VOID),
            Map.entry(Void.class, Simple.VOID),
            Map.entry(boolean.class, Simple.BOOLEAN),
            Map.entry(Boolean.class, Simple.BOOLEAN),
            Map.entry(int.class, Simple.INT),
            Map.entry(Integer.class, Simple.INT),
            Map.entry(long.class, Simple.LONG),
            Map.entry(Long.class, Simple.LONG),
            Map.entry(double.class, Simple.DOUBLE),
            Map.entry(Double.class, Simple.DOUBLE),
            Map.entry(String.class, Simple.TEXT),
            Map.entry(byte[].class, Simple.BYTES),
            Map.entry(Instant.class, Simple.INSTANT),
            Map.entry(Point.class, Simple.POINT),
            Map.entry(Failure.class, Simple.FAILURE),
            Map.entry(Object.class, Simple.ANY));

    private JavaTypes() {}

    static ValueType ofResult(Method method) {
        return method.getReturnType() == Caller.class
                ? new ValueType.Calls(Route.ofMember(method.getName()))
                : of(method.getAnnotatedReturnType());
    }

    static ValueType ofParameter(Parameter parameter) {
        Script.KindOf kind = parameter.getAnnotation(Script.KindOf.class);
        if (kind != null) {
            return new ValueType.KindName(ScriptApi.type(kind.value()));
        } else if (parameter.isAnnotationPresent(Script.Millis.class)) {
            return Simple.MILLIS;
        }
        AnnotatedType type = parameter.getAnnotatedType();
        return of(parameter.isVarArgs() ? ((AnnotatedArrayType) type).getAnnotatedGenericComponentType() : type);
    }

    static ValueType ofClass(Class<?> type) {
        ValueType simple = SIMPLE.get(type);
        if (simple != null) {
            return simple;
        }
        return type.isEnum()
                ? new ValueType.Choice(List.<Object>of(type.getEnumConstants()))
                : new ValueType.Api(ScriptApi.type(type), type);
    }

    private static ValueType of(AnnotatedType annotated) {
        ValueType type = switch (annotated) {
            case AnnotatedWildcardType wildcard -> of(wildcard.getAnnotatedUpperBounds()[0]);
            case AnnotatedParameterizedType generic -> ofGeneric(generic);
            default -> ofClass((Class<?>) annotated.getType());
        };
        boolean nullable = annotated.isAnnotationPresent(Nullable.class) && type != Simple.VOID && type != Simple.ANY;
        return nullable ? new ValueType.OrNull(type) : type;
    }

    private static ValueType ofGeneric(AnnotatedParameterizedType generic) {
        Class<?> raw = (Class<?>) ((ParameterizedType) generic.getType()).getRawType();
        AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
        if (raw == List.class) {
            return new ValueType.ListOf(of(arguments[0]));
        } else if (raw == Map.class && arguments[0].getType() == String.class) {
            return new ValueType.MapOf(of(arguments[1]));
        } else if (CompletionStage.class.isAssignableFrom(raw)) {
            return new ValueType.FutureOf(of(arguments[0]));
        }
        throw new IllegalArgumentException("the script API can't pass a " + generic.getType());
    }
}
