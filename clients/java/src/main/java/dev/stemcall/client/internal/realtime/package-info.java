/** Smoothing, prediction and the host's clock. Nothing here does I/O; times are milliseconds on a given clock. */
@NullMarked
package dev.stemcall.client.internal.realtime;

import org.jspecify.annotations.NullMarked;
