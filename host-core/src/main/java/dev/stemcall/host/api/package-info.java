/**
 * The script API, once, in Java. Both languages' bindings and editor types are derived from these interfaces and their doc
 * comments: see {@link dev.stemcall.host.api.Script}. A {@code Base} interface holds what both sides have. A node
 * implements the interfaces that extend them, and a script client the {@code Base} ones and {@link
 * dev.stemcall.host.api.ClientObject}.
 *
 * <p>All of it belongs to the script thread, and throws on any other. Values come out canonical (see {@code Decoder}) and
 * go in as anything that {@code Encoder} takes. A misuse is an IllegalArgumentException or an IllegalStateException whose
 * message is meant for the script's author. A future that fails does so with a {@code Failure}.
 */
@NullMarked
package dev.stemcall.host.api;

import org.jspecify.annotations.NullMarked;
