package dev.baton.capacity.contract.model;

import dev.baton.shared.Durations;
import dev.baton.shared.Plural;
import java.time.Duration;

/** What is bought. Two requests of one name are the same if their terms are. */
public record Terms(Place place, int vms, Duration runFor) {
  @Override
  public String toString() {
    return "%s for %s in %s".formatted(count(vms), Durations.format(runFor), place);
  }

  public static String count(int vms) {
    return Plural.of(vms, "VM");
  }
}
