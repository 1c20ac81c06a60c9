/** The scripts' HTTP routes: matching, limits, and what a handler takes and gives. */
@NullMarked
package dev.stemcall.host.http;

import org.jspecify.annotations.NullMarked;
