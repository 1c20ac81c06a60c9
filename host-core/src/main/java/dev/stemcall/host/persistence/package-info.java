/** Loads and saves what is declared {@code Persist}, and holds output back until that is on disk. */
@NullMarked
package dev.stemcall.host.persistence;

import org.jspecify.annotations.NullMarked;
