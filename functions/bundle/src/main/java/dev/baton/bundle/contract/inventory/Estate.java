package dev.baton.bundle.contract.inventory;

import dev.baton.bundle.contract.model.Address;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a planner needs to know of a box.
 *
 * @param inventories by the bundle's name
 * @param holds only those whose operations are running
 * @param busy the operation in progress on each of the bundles that were asked about
 */
public record Estate(
    Map<String, Inventory> inventories, List<Holdings.Hold> holds, Map<String, String> busy) {
  public Optional<Inventory> inventory(String bundle) {
    return Optional.ofNullable(inventories.get(bundle));
  }

  public Optional<Entry> entry(Address address) {
    return inventory(address.bundle()).flatMap(inventory -> inventory.entry(address.id()));
  }
}
