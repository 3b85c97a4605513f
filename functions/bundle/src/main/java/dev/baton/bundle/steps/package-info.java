/**
 * The steps of a bundle's operations.
 *
 * <p>A thing on a box has one owner. All inventories of a box hang from one record, so a path, a
 * transfer or a hold is decided against the rest in one write. A transfer or a hold also needs the
 * other bundle's claim to be free when it is read after that record, since an apply that starts
 * later must write the record before it acts.
 *
 * <p>A late removal does no harm. The agent runs the tasks of bundles one at a time, a removal is
 * posted only after the commit, and its operation ends only on the report, a fence or a new
 * enrollment.
 */
@NullMarked
package dev.baton.bundle.steps;

import org.jspecify.annotations.NullMarked;
