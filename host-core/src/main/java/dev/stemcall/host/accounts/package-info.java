/** Calls to any account, online or not. */
@NullMarked
package dev.stemcall.host.accounts;

import org.jspecify.annotations.NullMarked;
