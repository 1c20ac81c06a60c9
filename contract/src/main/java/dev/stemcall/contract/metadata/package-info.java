/**
 * A contract baked for each side. A file has these parts, in the wire's encodings:
 *
 * <ol>
 *   <li>The eight bytes {@code STEMMETA}, an {@code int32} version (2), and the side as a {@code string}: {@code server} or
 *       {@code client}.
 *   <li>An {@code int32} count. For each declaration that is not a call, two strings: the declaration, and its file, which may be
 *       empty.
 *   <li>An {@code int32} count. For each call: its declaration, its file, its {@code uint32} id, its direction, its backend, and a
 *       {@code string=>string} of handler syntax by section. The direction is {@code In} if the side only receives the call,
 *       {@code Out} if it only sends it, and otherwise {@code InOut}.
 *   <li>A {@code uint32} CRC-32 of all the bytes before it.
 * </ol>
 *
 * <p>A declaration is a tag in its canonical spelling, without {@code ///@}. A call's always states both size limits, as in
 * {@code RemoteCall Server Rename(string name) MaxBytes 256 MaxCollectionSize 0}.
 *
 * <p>The client's file leaves out Node calls, properties without Sync, the types that only those use, timers, queues, routes,
 * leaderboards, and the options that only the host uses. A file is read only if baking its content again gives the same bytes.
 */
@NullMarked
package dev.stemcall.contract.metadata;

import org.jspecify.annotations.NullMarked;
