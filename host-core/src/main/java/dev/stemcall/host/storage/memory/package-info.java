/** A database in memory, with no thread of its own, for simulations and script tests. */
@NullMarked
package dev.stemcall.host.storage.memory;

import org.jspecify.annotations.NullMarked;
