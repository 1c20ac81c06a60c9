/**
 * Accessors for the reads and writes that scripts make in their innermost loops. They are built into GraalJS, as its own
 * functions are, because its public API can neither make a frozen object cheaply nor share an array until it is changed.
 * Handlers are called from here too, as this is the only package that uses GraalJS's internal classes.
 *
 * <p>Each accessor is only a fast path. For anything unusual, errors included, it calls the ordinary accessor, which the
 * runtime puts into its {@code fallback} property. The nodes are shared by all contexts, and so is their compiled code.
 */
@NullMarked
package dev.stemcall.graaljs.intrinsics;

import org.jspecify.annotations.NullMarked;
