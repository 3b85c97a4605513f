package dev.baton.simulator.plane;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.PlaneState;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Call;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A plane that is being read changes nothing and calls no provider, and one that follows another
 * copy of its table resumes above every number that any copy has had.
 */
final class HaltChecker implements Checker {
  private final World world;
  private final Map<String, Long> highest = new HashMap<>();
  private Map<String, Long> toPass = Map.of();
  private boolean read;

  HaltChecker(World world) {
    this.world = world;
    world.add(this);
    world
        .faults()
        .add(
            call -> {
              boolean acts = call.port() == Call.Port.PROVIDER && !call.by("agent");
              Violation.unless(!(read && acts), () -> "a halted plane acted: " + call);
              return Optional.empty();
            });
  }

  /** Says that the table is about to be replaced by a copy. */
  void tableGoes() {
    read = false;
    toPass = Map.copyOf(highest);
  }

  @Override
  public void wrote(String actor, Item before, Item after) {
    if (after.key().equals(PlaneState.KEY)) {
      Halt halt = Json.read(after.body(), PlaneState.class).halt();
      read = halt != null && halt.is(Halt.Stage.EXPORTING, Halt.Stage.EXPORTED);
      if (halt == null && before != null && before.body().contains("RAISING")) {
        world.store().items().forEach(this::requireRaised);
      }
    } else if (Cargo.holds(after.key()) && !Cargo.isAudit(after.key())) {
      Violation.unless(!read, () -> "a halted plane acted: " + actor + " wrote " + after.key());
      numbers(after).forEach((name, value) -> highest.merge(name, value, Math::max));
    }
  }

  private void requireRaised(Item item) {
    numbers(item)
        .forEach(
            (name, value) ->
                Violation.unless(
                    value > toPass.getOrDefault(name, -1L),
                    () -> "resumed without raising the " + name));
  }

  static Map<String, Long> numbers(Item item) {
    Map<String, Long> numbers = new TreeMap<>();
    if (item.key().partition().matches("claim#.*|admission.*")) {
      JsonNode body = Json.read(item.body(), JsonNode.class);
      Stream.of("generation", "fence", "epoch")
          .filter(body::has)
          .forEach(name -> numbers.put(name + " of " + item.key(), body.get(name).asLong()));
    }
    return numbers;
  }
}
