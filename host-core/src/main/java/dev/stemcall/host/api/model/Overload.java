package dev.stemcall.host.api.model;

import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.ClientObject;
import dev.stemcall.host.api.Script;
import dev.stemcall.host.api.Side;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.UnsupportedValue;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Java method of the script API. Immutable. */
public final class Overload {
    static final Object[] NO_ARGUMENTS = {};

    /** What a client is given for a member marked {@link Script.InertOnClients}. */
    private record Inert(String label) {}

    private final String label;
    private final Method method;
    private final List<ValueType> parameters;
    private final ValueType result;

    Overload(String label, Method method) {
        this.label = label;
        this.method = method;
        // Spares each call a look at its caller.
        method.setAccessible(true);
        this.parameters =
                Stream.of(method.getParameters()).map(JavaTypes::ofParameter).toList();
        this.result = JavaTypes.ofResult(method);
    }

    /** For a variadic method, the last is the type of each further argument. */
    public List<ValueType> parameters() {
        return parameters;
    }

    public boolean isVariadic() {
        return method.isVarArgs();
    }

    public ValueType result() {
        return result;
    }

    /** Whether it is a member of {@link Audience}, whose result takes the same calls as its receiver. */
    public boolean narrowsAudience() {
        return method.getDeclaringClass() == Audience.class;
    }

    public String doc() {
        return SourceComments.ofMethod(method).doc();
    }

    public List<String> parameterNames() {
        return SourceComments.ofMethod(method).parameterNames();
    }

    ValueType parameterAt(int index) {
        return parameters.get(Math.min(index, parameters.size() - 1));
    }

    /** Whether each argument is of its parameter's sort. It doesn't look inside lists and maps. */
    boolean takes(@Nullable Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (!Arguments.resembles(parameterAt(i), arguments[i])) {
                return false;
            }
        }
        return true;
    }

    /** Checks and converts a script's arguments, and calls the method. Surplus arguments are ignored. */
    public @Nullable Object invoke(Object receiver, @Nullable Object[] arguments) {
        if (!method.getDeclaringClass().isInstance(receiver)) {
            return onOtherSide(receiver);
        }
        try {
            return method.invoke(receiver, parameters.isEmpty() ? NO_ARGUMENTS : convert(arguments));
        } catch (InvocationTargetException e) {
            throw switch (e.getCause()) {
                case RuntimeException cause -> cause;
                case Error cause -> throw cause;
                case null, default -> new UndeclaredThrowableException(e.getCause());
            };
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private Object onOtherSide(Object receiver) {
        if (method.isAnnotationPresent(Script.InertOnClients.class)) {
            return receiver instanceof Inert ? receiver : new Inert(label);
        }
        Side side = ClientObject.class.isAssignableFrom(method.getDeclaringClass()) ? Side.CLIENT : Side.SERVER;
        throw side.only(receiver instanceof Inert inert ? inert.label : label);
    }

    /** The receiver of a member that a backend binds by hand, which needs the same check of its side. */
    public static <T> T receiver(Class<T> type, Object receiver) {
        if (receiver instanceof Inert inert) {
            throw Side.SERVER.only(inert.label);
        }
        return type.cast(receiver);
    }

    private @Nullable Object[] convert(@Nullable Object[] arguments) {
        int fixed = parameters.size() - (isVariadic() ? 1 : 0);
        @Nullable Object[] converted = new Object[parameters.size()];
        for (int i = 0; i < fixed; i++) {
            Object argument = i < arguments.length ? arguments[i] : Member.UNDEFINED;
            // JavaScript skips an argument by passing undefined.
            boolean skipped = i < arguments.length - 1
                    && argument instanceof UnsupportedValue
                    && Member.UNDEFINED.equals(argument);
            converted[i] = convert(i, skipped && Arguments.isOptional(parameters.get(i)) ? null : argument);
        }
        if (isVariadic()) {
            Object rest = java.lang.reflect.Array.newInstance(
                    method.getParameterTypes()[fixed].componentType(), Math.max(arguments.length - fixed, 0));
            for (int i = fixed; i < arguments.length; i++) {
                java.lang.reflect.Array.set(rest, i - fixed, convert(fixed, arguments[i]));
            }
            converted[fixed] = rest;
        }
        return converted;
    }

    private @Nullable Object convert(int index, @Nullable Object argument) {
        try {
            return Arguments.convert(parameters.get(index), argument);
        } catch (BadValue bad) {
            throw bad.under(
                    parameters.size() == 1
                            ? label
                            : label + ", argument " + parameterNames().get(index));
        }
    }
}
