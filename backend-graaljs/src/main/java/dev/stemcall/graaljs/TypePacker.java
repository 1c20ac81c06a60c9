package dev.stemcall.graaljs;

import org.jspecify.annotations.Nullable;

/** Packs the canonical values of one type for the script runtime. */
@FunctionalInterface
interface TypePacker {
    TypePacker AS_IT_IS = value -> value;

    @Nullable
    Object pack(@Nullable Object value);
}
