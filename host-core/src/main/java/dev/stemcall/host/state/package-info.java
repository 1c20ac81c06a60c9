/** Property values: how they are checked, kept, journaled and versioned. It knows nothing of the world. */
@NullMarked
package dev.stemcall.host.state;

import org.jspecify.annotations.NullMarked;
