package dev.baton.capacity;

import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.google.Budget;
import dev.baton.capacity.google.ComputeClient;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleException;
import dev.baton.shared.Check;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.table.Table;
import java.util.List;

/** Tries the stored credentials at Google, with reads alone. */
record GoogleProbe(Platform platform, GoogleAccess access) {
  private static final int GROUPS = 5;

  private static final String FIX = "Run `baton credential set google --stdin < FILE`";

  Check check(String name) {
    Budget budget =
        new Budget(platform.clock(), platform.now().plus(Timing.STEP_BUDGET.dividedBy(2)));
    List<Place> places = placesInUse();
    List<String> groups = places.stream().map(Place::toString).toList();
    access.tokens().forget();
    try {
      if (!access.tokens().areStored()) {
        return places.isEmpty()
            ? Check.skipped(name, "not in use; for capacity, see `baton credential set --help`")
            : Check.broken(
                name, "none are stored, and Baton watches " + Check.some(groups), FIX + ".");
      }
      boolean exchanged = access.tokens().exchange(budget);
      places.forEach(new ComputeClient(access, budget)::group);
      if (!places.isEmpty()) {
        return Check.ok(name, "the credentials read " + Check.some(groups));
      }
      return exchanged
          ? Check.ok(name, "Google gave a token for the credentials")
          : Check.skipped(name, "there is an access token, and no request to try it on");
    } catch (GoogleException e) {
      return e.is(GoogleException.Kind.DENIED)
          ? Check.broken(name, e.getMessage(), FIX + ", or grant the permission that is missing.")
          : Check.warning(
              name,
              "the credentials could not be tried: " + e.getMessage(),
              "See Google's status page, and run `baton doctor` again.");
    }
  }

  /** Where a request is queued or VMs may bill. A project that is done with may well be gone. */
  private List<Place> placesInUse() {
    return new Capacities(new Table(platform))
        .all().stream()
            .filter(
                it ->
                    it.state() == State.QUEUED
                        || it.dueAt() != null
                        || !it.billing(platform.now()).isEmpty())
            .map(it -> it.purchase().place())
            .distinct()
            .limit(GROUPS)
            .toList();
  }
}
