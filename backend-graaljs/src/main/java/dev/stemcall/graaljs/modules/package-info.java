/** Finds the modules that scripts import, and turns each into an ES module that GraalJS can load. */
@NullMarked
package dev.stemcall.graaljs.modules;

import org.jspecify.annotations.NullMarked;
