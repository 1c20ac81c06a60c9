/** Keeps each client's view of the world up to date. It sees only what steps have committed, on this node or another. */
@NullMarked
package dev.stemcall.host.sync;

import org.jspecify.annotations.NullMarked;
