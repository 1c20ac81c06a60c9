package dev.stemcall.groovy.api;

import dev.stemcall.host.api.BaseObject;
import org.jspecify.annotations.Nullable;

/** A player, an area or an entity. An instance has one for each, so they compare by identity and serve as keys. */
public abstract class Handle extends ApiObject {
    /** The subject, with no cast left to pay at each use. */
    final BaseObject object;

    protected Handle(ConstructorToken seed) {
        super(seed);
        this.object = (BaseObject) subject;
    }

    protected final @Nullable Object $get(int property) {
        return apiClass.property(property).read(this);
    }

    protected final void $set(int property, @Nullable Object value) {
        apiClass.property(property).write(this, value);
    }
}
