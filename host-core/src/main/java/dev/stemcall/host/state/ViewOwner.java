package dev.stemcall.host.state;

import dev.stemcall.wire.Type;
import org.jspecify.annotations.Nullable;

/** The property that a live list or map stands for. */
interface ViewOwner {
    /** The array or dictionary type, as it is declared now. */
    Type type();

    /** A canonical copy of something that is to go in. Throws {@code BadValue}. */
    @Nullable
    Object check(Type part, @Nullable Object value);

    /** The size on the wire of something that is canonical. */
    int sizeOf(Type part, @Nullable Object value);

    /** A script reads the contents. */
    void reading();

    /** Throws unless the view may grow by so much now. Then it runs {@code swap}, which an undo runs again. */
    void edit(Patch patch, long growthBytes, Runnable swap);
}
