package dev.stemcall.groovy.api;

import dev.stemcall.host.api.BaseArea;
import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.NodeHandle;
import dev.stemcall.host.api.model.Member;
import java.util.LinkedHashMap;
import java.util.Map;
import org.codehaus.groovy.runtime.FormatHelper;
import org.jspecify.annotations.Nullable;

/** The base of every generated class of the API. Its generated methods call the three that start with {@code $}. */
public class ApiObject extends GeneratedObject {
    final Object subject;
    final ApiClass apiClass;

    /** What {@link MemberBinding} keeps from one read to the next. */
    @Nullable
    Object @Nullable [] cache;

    protected ApiObject(ConstructorToken seed) {
        this.subject = seed.subject;
        this.apiClass = seed.apiClass;
    }

    public final @Nullable Object $read(int member) {
        return apiClass.member(member).read(this);
    }

    public final void $write(int member, @Nullable Object value) {
        apiClass.member(member).write(this, value);
    }

    public final @Nullable Object $call(int member, @Nullable Object[] arguments) {
        return apiClass.member(member).call(this, arguments);
    }

    /** Names are matched exactly here. Groovy's own rules are slower, and would take {@code Name} for {@code name}. */
    @Override
    public final @Nullable Object getProperty(String name) {
        Accessor accessor = apiClass.accessor(name);
        return accessor == null ? getMetaClass().getProperty(this, name) : accessor.read(this);
    }

    @Override
    public final void setProperty(String name, @Nullable Object value) {
        Accessor accessor = apiClass.accessor(name);
        if (accessor == null || !accessor.isWritable()) {
            getMetaClass().setProperty(this, name, value);
        } else {
            accessor.write(this, value);
        }
    }

    /** A record's components. */
    final Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Member member : apiClass.type.members()) {
            fields.put(member.name(), getProperty(member.name()));
        }
        return fields;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ApiObject that && subject.equals(that.subject);
    }

    @Override
    public final int hashCode() {
        return subject.hashCode();
    }

    @Override
    public String toString() {
        return switch (subject) {
            case BaseArea area -> area.kind() + " " + area.name();
            case BaseObject object -> object.kind() + " " + object.id();
            case NodeHandle node -> "Node " + node.id();
            default -> apiClass.type + (apiClass.type.isData() ? FormatHelper.toString(fields()) : "");
        };
    }
}
