package dev.baton.simulator.capacity;

import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Grant;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.contract.record.Vm;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.store.Item;
import dev.baton.shared.table.Documents;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Parsed;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import dev.baton.standin.gce.ComputeModel;
import dev.baton.standin.gce.ComputeState;
import dev.baton.standin.gce.ComputeState.Instance;
import dev.baton.standin.gce.ComputeState.Resize;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Nothing is bought twice, no VM bills unseen, and Baton touches only its own. It compares the
 * records with what the stand-in knows and never tells, such as which request made a VM.
 */
final class PurchaseChecker implements Checker {
  private static final Pattern MARKER = Pattern.compile("^\\[baton .*baton-id=(\\w+)\\]");

  private final World world;
  private final ComputeModel google;
  private final Map<String, Capacity> records = new HashMap<>();

  /** The latest record of each purchase, by its id. */
  private final Map<String, Capacity> purchases = new HashMap<>();

  private final Set<String> released = new HashSet<>();
  private final Set<String> examined = new HashSet<>();
  private final Set<String> foreign = new HashSet<>();
  private final Set<String> deletable = new HashSet<>();

  PurchaseChecker(World world, ComputeModel google) {
    this.world = world;
    this.google = google;
  }

  /** Says that a test has made this request itself, and that it must stay as it is. */
  void leaveAlone(Resize request) {
    foreign.add(request.id);
  }

  /** Says that a user has chosen to delete the VMs of this name. */
  void allowDeleting(String name) {
    deletable.add(name);
  }

  @Override
  public void wrote(String actor, @Nullable Item before, Item after) {
    said("item " + after.key(), after.body());
    if (after.key().partition().equals(Capacity.TYPE.partition())) {
      Capacity.TYPE.open(Parsed.as(after, Envelope.class)).ifPresent(this::recorded);
      check();
    }
  }

  @Override
  public void said(String where, String text) {
    Violation.unless(!text.contains(CapacityWorld.TOKEN), () -> "the Google token is in " + where);
  }

  @Override
  public void atRest() {
    check();
    for (Resize request : ours()) {
      String name = request.order.name();
      Violation.unless(!request.waiting(), () -> name + " is still queued, and nobody watches it");
      Capacity record = purchases.get(purchaseOf(request));
      Violation.unless(
          !request.state.equals("SUCCEEDED")
              || (record != null && (record.grant() != null || record.standing().unsure())),
          () -> name + " was granted, and its record never said so");
    }
  }

  void check() {
    ComputeState state = google.state();
    List<Resize> ours = ours();
    for (Resize request : ours) {
      if (examined.add(request.id)) {
        boughtOnce(request, ours.subList(0, ours.indexOf(request)));
      }
      boolean costs = request.waiting() || !vmsOf(request).isEmpty();
      Violation.unless(
          !costs || isAdmitted(request),
          () ->
              "%s is %s with %d VMs, which no record admits to"
                  .formatted(request.order.name(), request.state, vmsOf(request).size()));
    }
    for (Resize request : state.requests) {
      Violation.unless(
          !foreign.contains(request.id) || (!request.gone && !request.state.equals("CANCELLED")),
          () -> "another's request was cancelled or deleted");
    }
    for (Instance vm : state.instances) {
      Violation.unless(
          !vm.deleting()
              || ours.stream()
                  .anyMatch(it -> it.id.equals(vm.madeBy()) && deletable.contains(it.order.name())),
          () -> vm.name() + " was deleted, which is another's or was to be kept");
    }
  }

  private void recorded(Capacity record) {
    String id = record.purchase().id();
    records.put(record.purchase().name(), record);
    purchases.put(id, record);
    if (record.state() == State.RELEASED) {
      released.add(id);
    } else {
      released.remove(id);
    }
    Grant grant = record.grant();
    if (grant != null && grant.doubt() == null) {
      Set<String> own = new HashSet<>();
      ours().stream().filter(it -> purchaseOf(it).equals(id)).forEach(it -> own.add(it.id));
      List<String> named =
          grant.list(new Documents(world.unfaultedTable())).stream().map(Vm::id).toList();
      Violation.unless(
          google.state().instances.stream()
              .filter(vm -> named.contains(vm.id()))
              .allMatch(vm -> own.contains(vm.madeBy())),
          () -> record.purchase().name() + " claims a VM that it did not make");
    }
  }

  private void boughtOnce(Resize request, List<Resize> earlier) {
    String name = request.order.name();
    for (Resize other : earlier) {
      boolean settled =
          !other.waiting()
              && (!other.state.equals("SUCCEEDED") || released.contains(purchaseOf(other)));
      Violation.unless(
          !other.order.name().equals(name)
              || (settled && !purchaseOf(other).equals(purchaseOf(request))),
          () -> name + " was bought twice: an earlier request is " + other.state);
    }
  }

  private boolean isAdmitted(Resize request) {
    Capacity record = records.get(request.order.name());
    Capacity own = purchases.get(purchaseOf(request));
    if (record == null || own == null) {
      return false;
    }
    Grant grant = own.grant();
    if (grant != null && !request.waiting()) {

      return record.billing(world.scheduler().instant()).contains(grant);
    }
    boolean watched =
        record.state() == State.QUEUED
            ? world
                .claims()
                .claim(Kinds.resource(request.order.name()))
                .flatMap(Claim::unfinished)
                .isPresent()
            : record.dueAt() != null;
    return (record.equals(own) && watched) || (own.standing().unsure() && !request.waiting());
  }

  private List<Resize> ours() {
    return google.state().requests.stream().filter(it -> !foreign.contains(it.id)).toList();
  }

  private List<Instance> vmsOf(Resize request) {
    return google.state().instances.stream().filter(vm -> request.id.equals(vm.madeBy())).toList();
  }

  private static String purchaseOf(Resize request) {
    Matcher marker = MARKER.matcher(request.order.description());
    return marker.find() ? marker.group(1) : "";
  }
}
