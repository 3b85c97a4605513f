package dev.baton.capacity.contract;

import dev.baton.capacity.contract.record.Capacities;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The apps that have a stake in a name: one, except while it changes hands. */
record Owners(Platform platform) {

  /** That of its operation, then of its record, then of a successor that waits. */
  List<String> of(String name) {
    Table table = new Table(platform);
    Successors successors = new Successors(platform);
    return Stream.of(
            Holder.of(table, name).map(it -> it.run().pin().app()),
            new Capacities(table).find(name).map(it -> it.purchase().app()),
            successors.waiting(successors.read(name)).map(it -> it.order().app()))
        .flatMap(Optional::stream)
        .distinct()
        .toList();
  }

  /** Refuses a caller who may not buy and release for all of them. */
  void require(Principal caller, String name) {
    if (!caller.mayOnEveryApp(Verb.CAPACITY)) {
      of(name).forEach(app -> caller.requireOnOwner(Verb.CAPACITY, app));
    }
  }
}
