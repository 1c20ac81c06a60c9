/** Players, areas and entities as scripts change them. Each change is journaled, and published when its step commits. */
@NullMarked
package dev.stemcall.host.world;

import org.jspecify.annotations.NullMarked;
