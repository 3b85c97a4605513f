/**
 * The steps of a request, a release and a clean-up.
 *
 * <p>An <i>insert</i> is the call that creates a request at Google. Nothing is bought twice, and
 * nothing bills unseen, for these reasons:
 *
 * <ul>
 *   <li>Google purges a finished request, so the record decides whether a name was granted.
 *   <li>An insert is recorded before it is sent. It is repeated only after a read, under the same
 *       name and request id, within a day, and while the group has no new VMs that fit.
 *   <li>While an insert may still land, the finished request is kept, so that Google refuses a
 *       second of its name.
 *   <li>After a release, the lookout cancels what turns up, or records its grant. A replacement
 *       first waits for such an insert.
 *   <li>A late cancel or delete has the request id of its repeat, so Google drops it. Failing that,
 *       the name's next request is reported as cancelled or gone.
 *   <li>Only a read decides how a request ended, and that is recorded before anything is deleted.
 *   <li>A request has vanished only when several reads agree. The group's new VMs then decide
 *       whether it was granted, was cancelled, or may have been granted.
 * </ul>
 *
 * <p>A request has no commit point: a release is an abort with terms, and the undo records a grant
 * that got in first.
 *
 * <p>A replacement is neither lost nor late. It is stored before the abort, and checked again once
 * its start has pinned the claim. A release rewrites that record while the claim is held or pinned,
 * and an abort rewrites it and then voids the pin. So once either is acknowledged, the successor
 * has started already or never will.
 */
@NullMarked
package dev.baton.capacity.steps;

import org.jspecify.annotations.NullMarked;
