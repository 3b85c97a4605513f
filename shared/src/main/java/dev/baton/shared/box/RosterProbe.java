package dev.baton.shared.box;

import dev.baton.shared.Check;
import java.util.List;

/** Whether a function that gives boxes work can verify their entries. */
public record RosterProbe(Roster roster) {
  private static final int SAMPLE = 20;

  public Check check(String name) {
    List<Box> boxes = roster.list(null, SAMPLE).items();
    if (boxes.isEmpty()) {
      return Check.skipped(name, "no box has been added");
    }
    return boxes.stream().anyMatch(box -> box.state() != Box.State.UNTRUSTED)
        ? Check.ok(name, "the function can verify the roster")
        : Check.broken(
            name,
            "the function can verify no box's entry, so it gives no box work",
            "Restore the secret roster/public-key, or enroll each box again with `baton box add`.");
  }
}
