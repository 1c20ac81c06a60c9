/** A uniform grid, for finding what is near a point. */
@NullMarked
package dev.stemcall.host.spatial;

import org.jspecify.annotations.NullMarked;
