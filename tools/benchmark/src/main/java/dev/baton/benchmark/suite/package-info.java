/** Runs the benchmarks, and writes their tables into the manual. */
@NullMarked
package dev.baton.benchmark.suite;

import org.jspecify.annotations.NullMarked;
