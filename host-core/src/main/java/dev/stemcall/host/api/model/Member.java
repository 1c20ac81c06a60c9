package dev.stemcall.host.api.model;

import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Script;
import dev.stemcall.wire.UnsupportedValue;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A property or a method of an {@link ApiType}, with all of its overloads. Immutable. */
public final class Member {
    /** A JavaScript argument that is undefined or left out. */
    public static final UnsupportedValue UNDEFINED = new UnsupportedValue("undefined");

    private final ApiType owner;
    private final String name;
    private final List<Overload> overloads;
    private final @Nullable Overload setter;
    private final boolean property;
    private final boolean constant;

    Member(ApiType owner, List<Method> methods, @Nullable Method setter) {
        Method first = methods.getFirst();
        Class<?> result = first.getReturnType();
        this.owner = owner;
        this.property = methods.getLast().getParameterCount() == 0
                && result != void.class
                && !CompletionStage.class.isAssignableFrom(result)
                && !first.isAnnotationPresent(Script.Function.class);
        this.name = property && result == Caller.class ? capitalize(first.getName()) : first.getName();
        this.constant = first.isAnnotationPresent(Script.Constant.class);
        String label = owner + "." + name;
        this.overloads =
                methods.stream().map(method -> new Overload(label, method)).toList();
        this.setter = setter == null ? null : new Overload("assigning " + label, setter);
    }

    static String capitalize(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    public ApiType owner() {
        return owner;
    }

    /** As scripts write it. */
    public String name() {
        return name;
    }

    public boolean isProperty() {
        return property;
    }

    public boolean isConstant() {
        return constant;
    }

    /** By their number of parameters. A property has one: its getter. */
    public List<Overload> overloads() {
        return overloads;
    }

    public @Nullable Overload setter() {
        return setter;
    }

    /** A property's type. */
    public ValueType type() {
        return overloads.getFirst().result();
    }

    /** Whether it is a read-only list of the API's objects. A script gets its own copy, which it may sort or change. */
    public boolean isObjectList() {
        return property
                && setter == null
                && type() instanceof ValueType.ListOf list
                && list.element() instanceof ValueType.Api;
    }

    /** Whether it is any other list or map. A script gets it frozen, since a change would be lost. */
    public boolean isFrozen() {
        ValueType type = type().withoutNull();
        return property && !isObjectList() && (type instanceof ValueType.ListOf || type instanceof ValueType.MapOf);
    }

    /** Whether the argument at this place is only ever data, such as a value to store, and so holds no object of the API. */
    public boolean takesDataAt(int index) {
        return allOverloads()
                .filter(overload -> index < overload.parameters().size() || overload.isVariadic())
                .allMatch(overload -> overload.parameterAt(index).innermost() == ValueType.Simple.ANY);
    }

    List<ValueType> usedTypes() {
        return allOverloads()
                .flatMap(overload -> Stream.concat(Stream.of(overload.result()), overload.parameters().stream()))
                .toList();
    }

    private Stream<Overload> allOverloads() {
        return Stream.concat(overloads.stream(), Stream.ofNullable(setter));
    }

    /** Reads a property. */
    public @Nullable Object read(Object receiver) {
        return overloads.getFirst().invoke(receiver, Overload.NO_ARGUMENTS);
    }

    public void write(Object receiver, @Nullable Object value) {
        if (setter == null) {
            throw new UnsupportedOperationException(this + " can't be assigned");
        }
        setter.invoke(receiver, new Object[] {value});
    }

    /** The overload that takes these arguments; or else the nearest one, whose check will say what is wrong. */
    public Overload select(@Nullable Object[] arguments) {
        Overload nearest = null;
        for (Overload overload : overloads) {
            int count = overload.parameters().size();
            if (overloads.size() > 1 && count == arguments.length && overload.takes(arguments)) {
                return overload;
            } else if (nearest == null && (count >= arguments.length || overload.isVariadic())) {
                nearest = overload;
            }
        }
        return nearest == null ? overloads.getLast() : nearest;
    }

    @Override
    public String toString() {
        return owner + "." + name;
    }
}
