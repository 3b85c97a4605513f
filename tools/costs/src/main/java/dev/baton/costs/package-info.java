/** Counts what the production functions use on AWS, on the simulator's clock, and prices it. */
@NullMarked
package dev.baton.costs;

import org.jspecify.annotations.NullMarked;
