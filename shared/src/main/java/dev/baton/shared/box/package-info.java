/**
 * The roster of boxes, and the passing of tasks between steps and agents.
 *
 * <p>A task names one enrollment. The API signs each roster entry with an Ed25519 key that only it
 * can read, and both it and the step verify the entry first. So write access to the table is not
 * enough to enroll a machine. It is enough to put back an older entry, or to write a task for a box
 * that is enrolled.
 */
@NullMarked
package dev.baton.shared.box;

import org.jspecify.annotations.NullMarked;
