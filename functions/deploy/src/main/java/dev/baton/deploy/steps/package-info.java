/**
 * The steps of a deploy and of a clean-up. {@link dev.baton.deploy.steps.Workflows} lists them.
 *
 * <p>Fly knows nothing of the claim, so each call is made safe against landing late or twice in its
 * own way:
 *
 * <ul>
 *   <li>A cordon, stop or delete of a machine that goes is sent only for an id that the claim
 *       already lists for removal. Such a machine is never used again, so the call is right
 *       whenever it lands.
 *   <li>A create has a unique name, so a repeat is refused. It makes only a cordoned candidate, and
 *       the app's record looks out for it.
 *   <li>An update names the machine's version, and an undo always makes a new one.
 *   <li>An uncordon or a start, and a cordon or stop of a machine that is kept, carries a lease
 *       nonce. A successor replaces every lease, and so does an abort after routing. A lease's
 *       description holds the fence, and no worker releases a higher one.
 *   <li>Metadata is not fenced, so it never authorises a delete by itself.
 * </ul>
 */
@NullMarked
package dev.baton.deploy.steps;

import org.jspecify.annotations.NullMarked;
