package dev.stemcall.host.api;

import dev.stemcall.wire.Type;
import org.jspecify.annotations.Nullable;

/** A canonical value with its declared type. Returned as an Object, it reaches a script as a handler's argument would. */
public record DeclaredValue(Type type, @Nullable Object value) {}
