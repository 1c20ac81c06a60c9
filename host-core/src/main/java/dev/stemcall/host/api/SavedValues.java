package dev.stemcall.host.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The old values that {@code migrate} is given, by the name of their property. */
public interface SavedValues {
    int size();

    @Script.Function
    List<String> keys();

    boolean has(String name);

    /** Null if there is none. A record is a plain object, and an enum's member is its name. */
    @Nullable
    Object get(String name);

    /** Marks a value as dealt with, so that it leaves the disk. Gives whether it was there. */
    boolean delete(String name);
}
