/**
 * A control plane as a whole: whether it is halted, and what of it goes into an export.
 *
 * <p>A halted plane runs no step. The halt takes each running operation's lease in its own name,
 * and only a worker that finds such a lease asks whether the plane has resumed. A resume may raise
 * a claim's generation without a commit. The claim then keeps the generation that it last granted,
 * which is the one that a workload is told.
 */
@NullMarked
package dev.baton.shared.plane;

import org.jspecify.annotations.NullMarked;
