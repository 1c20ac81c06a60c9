/** Puts players into matches: {@code Host.join}, lists of areas, and queues. One node coordinates, and holds only what it can learn again from the others. An area's home decides who gets a seat, and a player's home holds its ticket. */
@NullMarked
package dev.stemcall.host.matchmaking;

import org.jspecify.annotations.NullMarked;
