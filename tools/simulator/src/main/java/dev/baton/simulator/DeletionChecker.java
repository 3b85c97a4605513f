package dev.baton.simulator;

import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.PlaneState;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Operation;
import dev.baton.shared.store.Item;
import dev.baton.shared.table.Table;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Nothing that fences or is in use is deleted, and an operation loses nothing before it expires.
 */
record DeletionChecker(Table table) implements Checker {
  private static final Pattern LASTING =
      Pattern.compile(
          "(claim|admission|record|operation|lineage|place|document|box|conversion|capacity-key)(#.*)?");
  private static final Pattern BELONGING =
      Pattern.compile("(?:timeline#op|attachments#op|job#job)-([0-9a-f]{20}).*");

  @Override
  public void deleted(String actor, Item item) {
    Halt halt = PlaneState.read(table).value().halt();
    if (halt != null && halt.is(Halt.Stage.CLEARING)) {
      return;
    }
    String partition = item.key().partition();
    Violation.unless(
        !LASTING.matcher(partition).matches(),
        () -> actor + " deleted " + item.key() + ", which is kept for good");
    Matcher owner = BELONGING.matcher(partition);
    Violation.unless(
        !owner.matches() || Expired.isSpent(table, "op-" + owner.group(1)),
        () -> actor + " deleted " + item.key() + ", whose operation has not expired");
  }

  @Override
  public void wrote(String actor, @Nullable Item before, Item after) {
    if (before == null || !after.key().partition().startsWith(Operation.PARTITION_PREFIX)) {
      return;
    }
    if (Expired.is(before)) {
      Violation.unless(
          !Parsed.as(before, Expired.class).ran(),
          () -> after.key() + " was used again after it had expired");
    } else if (Expired.is(after)) {
      Operation old = Parsed.as(before, Operation.class);
      Claim claim = Claim.read(table, old.pin().resource()).value();
      Violation.unless(
          old.outcome() != null && claim.runOf(old.id()).isEmpty(),
          () -> old.id() + " expired before it was over");
    }
  }
}
