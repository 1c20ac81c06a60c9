/** What outlives a process: the scripts' values, saved properties, scores, accounts, and the leases that hold a cluster together. */
@NullMarked
package dev.stemcall.host.storage;

import org.jspecify.annotations.NullMarked;
