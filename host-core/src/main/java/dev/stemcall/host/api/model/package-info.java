/**
 * The script API as data, read from its Java interfaces. Backends derive their bindings and editor types from it, and
 * call the API through it, so arguments are checked in one place. Everything here is safe for any thread.
 */
@NullMarked
package dev.stemcall.host.api.model;

import org.jspecify.annotations.NullMarked;
