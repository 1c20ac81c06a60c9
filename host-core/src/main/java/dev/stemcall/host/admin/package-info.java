/** The port for operators: health, metrics, admin calls, reload and the console. */
@NullMarked
package dev.stemcall.host.admin;

import org.jspecify.annotations.NullMarked;
