package dev.baton.agent.instance;

import dev.baton.agent.port.Machine;
import dev.baton.agent.store.Shelf;
import dev.baton.agent.workload.Turns;
import dev.baton.move.contract.task.Copy;
import java.util.List;
import java.util.Optional;

/** The record of each name. Whoever changes one, or its workload, has the name in hand. */
final class Holdings {
  private final Shelf<Holding> shelf;
  private final Turns hands;

  Holdings(Machine machine) {
    this.shelf = new Shelf<>(machine.disk(), Holding.FOLDER, Holding.class);
    this.hands = new Turns(machine.clock());
  }

  Turns hands() {
    return hands;
  }

  List<Holding> all() {
    return shelf.all();
  }

  Optional<Holding> find(String name) {
    return shelf.get(name);
  }

  Optional<Kept> kept(Copy copy) {
    return find(copy.instance()).flatMap(it -> it.kept(copy.id()));
  }

  /** For a name that is known to have a copy. */
  Holding get(String name) {
    return find(name).orElseThrow();
  }

  /** It is durable when this returns. */
  Holding put(Holding holding) {
    if (!find(holding.name()).equals(Optional.of(holding))) {
      shelf.put(holding.name(), holding);
    }
    return holding;
  }

  void remove(String name) {
    shelf.remove(name);
  }
}
