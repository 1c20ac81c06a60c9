package dev.stemcall.groovy.api;

import org.jspecify.annotations.Nullable;

/** Reads and assigns one property, built in or declared, of the objects of one {@link ApiClass}. */
interface Accessor {
    @Nullable
    Object read(ApiObject object);

    boolean isWritable();

    void write(ApiObject object, @Nullable Object value);
}
