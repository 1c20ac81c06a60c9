/** Converts saved and live values when their declarations change. */
@NullMarked
package dev.stemcall.host.conversion;

import org.jspecify.annotations.NullMarked;
