package dev.baton.move.steps;

import dev.baton.shared.box.Member;
import java.time.Instant;
import java.util.List;

/**
 * What an operation says of itself in the blob store, which is not rolled back with the table.
 *
 * @param requestedAt tells it from a later operation that a restored table gives the same id
 * @param issued a generation that the claim has certainly had
 * @param reach the highest generation that it may issue
 * @param boxes those on which the instance may be running afterwards
 * @param ended whether the last two are no longer bounds, but what came of it
 */
record Witness(
    String operation,
    Instant requestedAt,
    long issued,
    long reach,
    List<Member> boxes,
    boolean ended) {
  /** A resume raises the claim's generation above any that a workload has been given. */
  long highest() {
    return Math.max(issued, reach);
  }
}
