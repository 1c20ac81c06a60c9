/** The commands that copy a game's stored data to a file and back. */
@NullMarked
package dev.stemcall.cli.backup;

import org.jspecify.annotations.NullMarked;
