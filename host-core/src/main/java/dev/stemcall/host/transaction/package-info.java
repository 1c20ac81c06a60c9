/** Makes each step of a script all or nothing. */
@NullMarked
package dev.stemcall.host.transaction;

import org.jspecify.annotations.NullMarked;
