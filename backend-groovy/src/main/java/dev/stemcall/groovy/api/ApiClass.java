package dev.stemcall.groovy.api;

import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.groovy.execution.SneakyThrow;
import dev.stemcall.groovy.types.MemberNumbers;
import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.Member;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.groovy.util.BeanUtils;
import org.jspecify.annotations.Nullable;

/** What the objects of one generated class share: those of a kind, or of another type of the API. Immutable. */
final class ApiClass {
    final Bridge bridge;
    final ApiType type;

    /** The kind whose addressed calls its objects can send, if any. */
    final @Nullable Kind addressed;

    private final MethodHandle constructor;
    private final @Nullable MemberBinding[] members = new MemberBinding[MemberNumbers.count()];
    private final @Nullable PropertyAccessor[] properties;
    private final Map<String, Accessor> accessors = new HashMap<>();
    private final int cacheSize;

    ApiClass(Bridge bridge, ApiType type, @Nullable Kind addressed, Class<?> generated) {
        this.bridge = bridge;
        this.type = type;
        this.addressed = addressed;
        this.constructor = bridge.classes()
                .constructor(generated, ConstructorToken.class)
                .asType(MethodType.methodType(ApiObject.class, ConstructorToken.class));
        List<Property> declared = type.isGameObject() && addressed != null ? addressed.properties() : List.of();
        int slots = 0;
        for (Member member : type.members()) {
            MemberBinding binding = new MemberBinding(this, member, MemberBinding.isCached(member) ? slots++ : -1);
            members[MemberNumbers.of(member.name())] = binding;
            if (member.isProperty() && declared.stream().noneMatch(property -> sameAccessor(property, member))) {
                accessors.put(member.name(), binding);
            }
        }
        this.cacheSize = slots;
        this.properties = new PropertyAccessor[bridge.properties().size()];
        for (Property property : declared) {
            PropertyAccessor accessor = new PropertyAccessor(property, bridge.fromHost());
            properties[bridge.properties().indexOf(property)] = accessor;
            accessors.put(property.name(), accessor);
            // Static code has an underscore behind a name that clashes, and must go on working when it is made dynamic.
            accessors.putIfAbsent(property.name() + "_", accessor);
        }
    }

    private static boolean sameAccessor(Property property, Member member) {
        return BeanUtils.capitalize(property.name()).equals(BeanUtils.capitalize(member.name()));
    }

    ApiObject make(Object subject) {
        try {
            return (ApiObject) constructor.invokeExact(new ConstructorToken(this, subject));
        } catch (Throwable e) {
            throw SneakyThrow.unchanged(e);
        }
    }

    MemberBinding member(int number) {
        return Objects.requireNonNull(members[number]);
    }

    /** Every kind of area inherits the accessors of the built-in kind, but not its properties. */
    PropertyAccessor property(int index) {
        PropertyAccessor accessor = properties[index];
        if (accessor == null) {
            throw new IllegalArgumentException(
                    "a " + Objects.requireNonNull(addressed).name() + " has no property "
                            + bridge.properties().get(index).name());
        }
        return accessor;
    }

    @Nullable
    Accessor accessor(String name) {
        return accessors.get(name);
    }

    int cacheSize() {
        return cacheSize;
    }
}
