package dev.stemcall.host.api.model;

import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.Script;
import dev.stemcall.host.api.TestGame;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One type of the script API: an interface with what both sides add to it, or a record. Its members are read at first use. */
public final class ApiType {
    private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");

    private final Class<?> javaType;
    private final List<Class<?>> parts;
    private final boolean interned;
    /** How many components it has; -1 for an interface. */
    private final int components;

    private volatile @Nullable List<Member> members;

    ApiType(Class<?> javaType, Class<?>... otherParts) {
        if (!javaType.isInterface() && !javaType.isRecord()) {
            throw new IllegalArgumentException("the script API can't pass a " + javaType.getName());
        }
        this.javaType = javaType;
        this.components = javaType.isRecord() ? javaType.getRecordComponents().length : -1;
        this.interned = javaType.isAnnotationPresent(Script.Interned.class);
        this.parts = Stream.concat(Stream.of(otherParts), Stream.of(javaType)).toList();
    }

    public Class<?> javaType() {
        return javaType;
    }

    public String name() {
        return javaType == TestGame.class ? "Game" : javaType.getSimpleName();
    }

    public String doc() {
        return SourceComments.ofType(javaType);
    }

    /** Whether it is a player, an area, an entity, or any of them. */
    public boolean isGameObject() {
        return BaseObject.class.isAssignableFrom(javaType);
    }

    /** Whether it is a record with nothing but its components, which scripts give and get as plain values. */
    public boolean isData() {
        return components >= 0 && members().size() == components;
    }

    public boolean isInterned() {
        return interned;
    }

    public boolean addressesPlayer() {
        return javaType.isAnnotationPresent(Script.AddressesPlayer.class);
    }

    public @Nullable Member member(String name) {
        return members().stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** A record's components in their order, and then the others by name. */
    public List<Member> members() {
        List<Member> known = members;
        if (known == null) {
            known = readMembers();
            members = known;
        }
        return known;
    }

    private List<Member> readMembers() {
        Map<String, Method> methods = new TreeMap<>();
        parts.forEach(part -> collect(part, methods));
        Map<String, List<Method>> byName = new LinkedHashMap<>();
        if (javaType.isRecord()) {
            for (RecordComponent component : javaType.getRecordComponents()) {
                byName.put(component.getName(), new ArrayList<>());
            }
        }
        for (Method method : methods.values()) {
            if (!method.isAnnotationPresent(Script.Hidden.class)) {
                byName.computeIfAbsent(method.getName(), _ -> new ArrayList<>()).add(method);
            }
        }
        Map<String, Method> setters = new HashMap<>();
        for (String name : List.copyOf(byName.keySet())) {
            List<Method> setter = byName.remove("set" + Member.capitalize(name));
            if (setter != null) {
                setters.put(name, setter.getFirst());
            }
        }
        return byName.entrySet().stream()
                .map(each -> new Member(this, each.getValue(), setters.get(each.getKey())))
                .toList();
    }

    /** Keeps the topmost declaration of each method, since that is the one that both sides implement. */
    private static void collect(Class<?> type, Map<String, Method> methods) {
        if (type.isInterface()) {
            Stream.of(type.getInterfaces()).forEach(parent -> collect(parent, methods));
        }
        for (Method method : type.getDeclaredMethods()) {
            int modifiers = method.getModifiers();
            if (Modifier.isPublic(modifiers)
                    && !Modifier.isStatic(modifiers)
                    && !method.isSynthetic()
                    && !OF_EVERY_OBJECT.contains(method.getName())) {
                // The key sorts overloads by their number of parameters.
                methods.putIfAbsent(
                        method.getName() + " " + method.getParameterCount() + List.of(method.getParameterTypes()),
                        method);
            }
        }
    }

    @Override
    public String toString() {
        return name();
    }
}
