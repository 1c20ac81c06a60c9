/** A contract baked for each side, in the binary form that docs/reference/catalog.md gives. */
@NullMarked
package dev.stemcall.contract.metadata;

import org.jspecify.annotations.NullMarked;
