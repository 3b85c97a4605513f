/**
 * The steps of the operations on a run. {@link dev.baton.terraform.steps.Workflows} lists them.
 *
 * <p>A run has one Terraform at work. A person's lock is an operation, so it holds the claim as a
 * down does. A job is in the checkpoint before it is launched, is never launched twice, and does
 * nothing until it has written its beginning. It is replaced only once it has reported, has been
 * closed without having begun, or is dead by its launcher's word. One that the launcher has
 * forgotten must also be silent for 5 minutes.
 *
 * <p>A late save of a state is refused. A save reads the run's record, checks its job or lock, and
 * writes on condition of that read. Whoever comes next closes the job or finds the lock gone, and
 * then rewrites the record unchanged. Each writer has its own folder of blobs.
 *
 * <p>A lineage or a slot is neither shared nor leaked. It is taken by one write and never given
 * back. It counts as held while its adoption holds the claim or has left a live run, read in that
 * order.
 */
@NullMarked
package dev.baton.terraform.steps;

import org.jspecify.annotations.NullMarked;
