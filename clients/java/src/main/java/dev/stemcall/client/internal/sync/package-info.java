/** Decodes the frames that describe the world. Nothing here does I/O, reads a clock or runs the application's code. */
@NullMarked
package dev.stemcall.client.internal.sync;

import org.jspecify.annotations.NullMarked;
