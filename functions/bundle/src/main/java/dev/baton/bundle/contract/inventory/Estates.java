package dev.baton.bundle.contract.inventory;

import dev.baton.bundle.contract.Kinds;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Documents;
import dev.baton.shared.table.Table;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads estates. */
public final class Estates {
  private final Table table;
  private final Documents documents;

  public Estates(Table table) {
    this.table = table;
    this.documents = new Documents(table);
  }

  public Estate read(String box, Collection<String> askedAbout) {
    return open(box, holdings(box), askedAbout);
  }

  /**
   * Claims are read after the holdings. An operation that starts later writes the holdings before
   * it changes anything, so a write that is conditional on them cannot miss it.
   */
  public Estate open(String box, Holdings holdings, Collection<String> askedAbout) {
    Map<String, Inventory> inventories = new TreeMap<>();
    holdings
        .bundles()
        .forEach(
            (name, document) -> inventories.put(name, documents.read(document, Inventory.class)));
    Map<String, String> busy = new TreeMap<>();
    for (String bundle : askedAbout) {
      if (inventories.containsKey(bundle)) {
        running(Kinds.resource(box, bundle)).ifPresent(operation -> busy.put(bundle, operation));
      }
    }
    List<Holdings.Hold> live =
        holdings.holds().stream()
            .filter(hold -> running(hold.resource()).equals(Optional.of(hold.operation())))
            .toList();
    return new Estate(inventories, live, busy);
  }

  public Optional<Inventory> inventory(String box, String bundle) {
    return Optional.ofNullable(holdings(box).bundles().get(bundle))
        .map(document -> documents.read(document, Inventory.class));
  }

  private Holdings holdings(String box) {
    return Holdings.TYPE.find(table, box).orElse(Holdings.NONE);
  }

  private Optional<String> running(String resource) {
    return Claim.read(table, resource).value().unfinished().map(Run::id);
  }
}
