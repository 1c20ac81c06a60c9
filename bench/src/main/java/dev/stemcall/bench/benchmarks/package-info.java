/** One class for each benchmark. docs/reference/performance.md gives their methods. */
@NullMarked
package dev.stemcall.bench.benchmarks;

import org.jspecify.annotations.NullMarked;
