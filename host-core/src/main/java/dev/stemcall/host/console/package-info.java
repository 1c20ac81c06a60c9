/** The operator's console: what each node reports to it, the changes that it makes, and their audit log. */
@NullMarked
package dev.stemcall.host.console;

import org.jspecify.annotations.NullMarked;
