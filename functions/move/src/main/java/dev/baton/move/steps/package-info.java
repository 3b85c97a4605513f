/**
 * The steps of an instance's operations.
 *
 * <p>The collector of an instance's blobs deletes only uploads that were asked for at a lower fence
 * than its own, so it cannot race a later one.
 */
@NullMarked
package dev.baton.move.steps;

import org.jspecify.annotations.NullMarked;
