/** Runs the packaged functions as Lambda would, for the benchmark and the acceptance tests. */
@NullMarked
package dev.baton.benchmark.lambda;

import org.jspecify.annotations.NullMarked;
