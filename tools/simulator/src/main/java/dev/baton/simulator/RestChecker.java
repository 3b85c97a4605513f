package dev.baton.simulator;

import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Event;
import dev.baton.shared.state.Expired;
import dev.baton.shared.state.Outcome;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Once faults stop, everything has ended, holds nothing, and has told its whole story. */
final class RestChecker implements Checker {
  private final Platform platform;
  private final ClaimChecker claims;

  RestChecker(Platform platform, ClaimChecker claims) {
    this.platform = platform;
    this.claims = claims;
  }

  @Override
  public void atRest() {
    Operations operations = new Operations(platform);
    Set<String> listed = new TreeSet<>();
    String cursor = null;
    do {
      Page<OperationView> page = operations.list(null, cursor, 100);
      page.items()
          .forEach(
              view ->
                  Violation.unless(listed.add(view.id()), () -> view.id() + " is listed twice"));
      cursor = page.next();
    } while (cursor != null);
    Set<String> kept = new TreeSet<>(claims.started());
    kept.removeIf(id -> Expired.isSpent(new Table(platform), id));
    Violation.unless(listed.equals(kept), () -> "listed " + listed + " but started " + kept);
    for (String id : kept) {
      Optional<Outcome> stored = Optional.ofNullable(operations.get(id).operation().outcome());
      Violation.unless(
          stored.isPresent() && stored.equals(claims.outcome(id)),
          () -> id + " does not show the outcome that it ended with");
      List<Event> events = operations.events(id, 0, Integer.MAX_VALUE - 1);
      Violation.unless(
          events.get(events.size() - 1).sequence() == events.size(),
          () -> id + " has a gap in its timeline");
    }
  }
}
