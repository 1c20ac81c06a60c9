package dev.stemcall.groovy;

import dev.stemcall.groovy.types.ApiMethods;
import dev.stemcall.groovy.types.HandlerSyntax;
import dev.stemcall.groovy.types.Names;
import dev.stemcall.groovy.types.TypeNames;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import groovy.lang.GString;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** Compares a method's types with a signature. A type may be the declared one, or any that holds it, such as {@code def}. */
final class TypeCheck {
    private final Signature signature;

    TypeCheck(Signature signature) {
        this.signature = signature;
    }

    List<String> faults(Method method) {
        List<String> faults = new ArrayList<>();
        String mend = "; write " + HandlerSyntax.handler(signature);
        java.lang.reflect.Type[] written = method.getGenericParameterTypes();
        for (int i = 0; i < written.length; i++) {
            Parameter parameter = signature.parameters().get(i);
            if (!takes(written[i], parameter, method.getDeclaringClass().getClassLoader())) {
                faults.add(signature.name() + " takes " + spell(written[i]) + " for " + parameter.name()
                        + ", which is declared as " + declared(parameter) + mend);
            }
        }
        Type result = signature.result();
        if (result != null && !gives(method.getGenericReturnType(), result)) {
            faults.add(signature.name() + " returns " + spell(method.getGenericReturnType())
                    + ", but is declared to answer " + result + mend);
        }
        return faults;
    }

    private static String declared(Parameter parameter) {
        return parameter instanceof Parameter.Value value
                ? value.type().toString()
                : HandlerSyntax.type(parameter).replace("def", "a player, an area or an entity");
    }

    private static String spell(java.lang.reflect.Type type) {
        return type.getTypeName().replaceAll("\\w+\\.", "");
    }

    private boolean takes(java.lang.reflect.Type written, Parameter parameter, ClassLoader loader) {
        return switch (parameter) {
            // The claims of a login are a map whenever there are any.
            case Parameter.Value value
            when value.type() == Scalar.ANY && signature.section() == Section.ON ->
                raw(written).isAssignableFrom(Map.class);
            case Parameter.Value value -> holds(written, value.type(), false);
            case Parameter.Api api ->
                switch (api.type().withoutNull()) {
                    case ValueType.Api object -> isOrHolds(raw(written), ApiMethods.className(object.type()), loader);
                    case ValueType.ListOf _ -> raw(written).isAssignableFrom(List.class);
                    case ValueType.MapOf _ -> raw(written).isAssignableFrom(Map.class);
                    default -> raw(written) == Object.class;
                };
            case Parameter.Handle handle
            when handle.family() == null && handle.kind() == null -> isOrHolds(raw(written), "GameObject", loader);
            case Parameter.Handle handle -> isOrHolds(raw(written), HandlerSyntax.type(handle), loader);
        };
    }

    private static boolean isOrHolds(Class<?> written, String generated, ClassLoader loader) {
        try {
            return written.isAssignableFrom(loader.loadClass(generated));
        } catch (ClassNotFoundException badTag) {
            return true;
        }
    }

    private boolean gives(java.lang.reflect.Type written, Type result) {
        if (CompletionStage.class.isAssignableFrom(raw(written))) {
            return gives(argument(written, 0), result);
        } else if (written == void.class) {
            return signature.section() == Section.ADMIN
                    || signature.section() == Section.HTTP
                    || signature.section() == Section.ON;
        }
        return holds(written, result, true);
    }

    /** With {@code sent}, what the encoder takes for the type will do as well. */
    private static boolean holds(java.lang.reflect.Type written, Type type, boolean sent) {
        Class<?> raw = raw(written);
        if (raw == Object.class) {
            return true;
        }
        return switch (type) {
            case NullableType nullable -> (sent || !raw.isPrimitive()) && holds(written, nullable.inner(), sent);
            case Scalar scalar ->
                TypeNames.box(raw).isAssignableFrom(TypeNames.box(TypeNames.classOf(scalar)))
                        || (sent
                                && (scalar == Scalar.ANY
                                        || (raw == GString.class && TypeNames.classOf(scalar) == String.class)));
            case EnumType named -> raw.getName().equals(Names.type(named.name())) || (sent && raw == String.class);
            case RecordType record ->
                raw.getName().equals(Names.type(record.name())) || (sent && Map.class.isAssignableFrom(raw));
            case ArrayType array when array.isBytes() -> raw == byte[].class;
            case ArrayType array when sent && raw.isArray() -> holds(raw.getComponentType(), array.element(), true);
            case ArrayType array ->
                (raw.isAssignableFrom(List.class) || (sent && Collection.class.isAssignableFrom(raw)))
                        && holds(argument(written, 0), array.element(), sent);
            case DictionaryType dictionary ->
                (raw == Map.class || (sent && Map.class.isAssignableFrom(raw)))
                        && holds(argument(written, 0), dictionary.key(), sent)
                        && holds(argument(written, 1), dictionary.value(), sent);
        };
    }

    private static java.lang.reflect.Type argument(java.lang.reflect.Type type, int index) {
        return switch (type) {
            case ParameterizedType generic
            when index < generic.getActualTypeArguments().length -> generic.getActualTypeArguments()[index];
            case WildcardType wildcard -> argument(wildcard.getUpperBounds()[0], index);
            default -> Object.class;
        };
    }

    private static Class<?> raw(java.lang.reflect.Type type) {
        return switch (type) {
            case Class<?> plain -> plain;
            case ParameterizedType generic -> (Class<?>) generic.getRawType();
            case WildcardType wildcard -> raw(wildcard.getUpperBounds()[0]);
            case TypeVariable<?> variable -> raw(variable.getBounds()[0]);
            default -> Object[].class;
        };
    }
}
