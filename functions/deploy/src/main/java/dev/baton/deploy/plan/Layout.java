package dev.baton.deploy.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.deploy.contract.FlyApp;
import dev.baton.deploy.contract.MachineConfig;
import dev.baton.deploy.contract.Spec;
import dev.baton.deploy.fly.Machine;
import dev.baton.shared.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many machines each group gets, where, and which of them run. */
final class Layout {
  private final Spec spec;
  private final FlyApp record;
  private final Inventory inventory;

  Layout(Spec spec, FlyApp record, Inventory inventory) {
    this.spec = spec;
    this.record = record;
    this.inventory = inventory;
  }

  List<Slot> slots() {
    List<Slot> slots = new ArrayList<>();
    spec.groups()
        .forEach(
            (group, config) -> {
              List<Machine> before = present(group);
              int count = spec.counts().getOrDefault(group, presentCount(group, before));
              String roles =
                  spec.mount(group).isPresent() ? "r".repeat(count) : roles(config, count, before);
              List<String> regions = regions(group, before);
              for (int replica = 0; replica < count; replica++) {
                slots.add(new Slot(group, replica, region(replica, regions), roles, null, false));
              }
            });
    return slots;
  }

  /** As under flyctl, a group whose config names no size keeps the size that it has. */
  Map<String, JsonNode> inheritedSizes() {
    Map<String, JsonNode> sizes = new TreeMap<>();
    spec.groups()
        .forEach(
            (group, config) ->
                present(group).stream()
                    .map(machine -> machine.config().json().path("guest"))
                    .filter(guest -> guest.isObject() && !config.json().has("guest"))
                    .findFirst()
                    .ifPresent(guest -> sizes.put(group, guest)));
    return sizes;
  }

  /** A generation that never committed may be partial, so its tags say how large it is. */
  private int presentCount(String group, List<Machine> before) {
    return recorded(group).isEmpty()
        ? tagged(group).stream()
            .filter(member -> member.tag().stage() == Tag.Stage.CANDIDATE)
            .map(member -> member.tag().roles().length())
            .findFirst()
            .orElse(Math.max(1, before.size()))
        : before.size();
  }

  private List<String> regions(String group, List<Machine> before) {
    List<String> asked = spec.regionsOf(group);
    return asked.isEmpty() ? before.stream().map(Machine::region).toList() : asked;
  }

  private @Nullable String region(int replica, List<String> regions) {
    String region = regions.isEmpty() ? "" : regions.get(replica % regions.size());
    return region.isEmpty() ? spec.primaryRegion() : region;
  }

  /** A replica runs if its predecessor does; the lowest others run to make up the minimum. */
  private static String roles(MachineConfig config, int count, List<Machine> before) {
    StringBuilder roles = new StringBuilder();
    for (int replica = 0; replica < count; replica++) {
      boolean wasStarted = replica < before.size() && before.get(replica).isStarted();
      roles.append(wasStarted || !config.mayIdle() ? 'r' : 'i');
    }
    long wanted = Math.min(count, Math.max(1, config.minRunning()));
    while (roles.chars().filter(role -> role == 'r').count() < wanted) {
      roles.setCharAt(roles.indexOf("i"), 'r');
    }
    return roles.toString();
  }

  /** The group's machines in the release that is being replaced. */
  private List<Machine> present(String group) {
    List<Machine> recorded = recorded(group);
    if (!recorded.isEmpty()) {
      return recorded;
    }
    List<Machine> adopted =
        Lists.without(inventory.adopted(), it -> !it.group().equals(group) || Flyctl.isSpare(it));
    return adopted.isEmpty()
        ? tagged(group).stream().map(Inventory.Owned::machine).toList()
        : adopted;
  }

  /** The group's machines in the record's release that still exist, in replica order. */
  private List<Machine> recorded(String group) {
    List<Machine> owned = inventory.owned();
    return record.replicas().stream()
        .filter(replica -> replica.group().equals(group))
        .flatMap(replica -> owned.stream().filter(machine -> machine.id().equals(replica.id())))
        .toList();
  }

  /**
   * By metadata alone: the group in the newest generation that is in service, or else the newest.
   */
  private List<Inventory.Owned> tagged(String group) {
    Predicate<List<Inventory.Owned>> committed =
        members ->
            members.stream()
                .anyMatch(
                    it ->
                        it.tag().stage() == Tag.Stage.ACTIVE
                            && !it.machine().isCordoned()
                            && (it.machine().isStarted() || it.machine().config().mayIdle()));
    return Stream.concat(
            inventory.generations().stream().filter(committed), inventory.generations().stream())
        .limit(1)
        .flatMap(List::stream)
        .filter(member -> member.tag().group().equals(group))
        .sorted(Comparator.comparing(member -> member.tag().replica()))
        .toList();
  }
}
