package dev.baton.capacity.work;

import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Grant;
import dev.baton.capacity.contract.record.Purchase;
import dev.baton.capacity.contract.record.Sighting;
import dev.baton.capacity.contract.record.Vm;
import dev.baton.capacity.google.Member;
import dev.baton.capacity.google.ResizeRequest;
import dev.baton.capacity.plan.Attribution;
import dev.baton.capacity.plan.Attribution.Rival;
import dev.baton.capacity.plan.Baseline;
import dev.baton.shared.table.Document;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads a group, and the records of other names, to find the VMs that a request has made. */
public record Census(Job job) {
  /** By the ids of other requests, a time at which each had been granted. */
  record Granted(Map<String, Instant> by) {}

  /**
   * Notes which requests have been granted so far. Google does not say when one was, and only that
   * can show later that its VMs are not this request's.
   */
  public void noteRivals() {
    List<ResizeRequest> requests = job.google().requests(job.purchase().place());
    Map<String, Instant> before = noted();
    Map<String, Instant> after = new TreeMap<>();
    requests.stream()
        .map(ResizeRequest::sighting)
        .filter(Sighting::granted)
        .forEach(it -> after.put(it.id(), before.getOrDefault(it.id(), job.now())));
    if (!before.keySet().containsAll(after.keySet())) {
      Document rivals = job.documents().put(new Granted(after));
      job.note(it -> it.with(it.trail().withRivals(rivals)));
    }
  }

  public Attribution take(Instant noticedAt) {
    return take(Roll.read(job.google(), job.purchase().place()), noticedAt);
  }

  public Attribution take(Roll roll, Instant noticedAt) {
    Purchase purchase = job.purchase();
    Baseline before = job.documents().read(purchase.baseline(), Baseline.class);
    Set<String> others = new HashSet<>(before.members());
    List<Rival> rivals = new ArrayList<>();
    List<Purchase> explained = new ArrayList<>(List.of(purchase));
    // A released request is gone from Google, and only its record tells of the VMs that were kept.
    for (Capacity record : new Capacities(new Table(job.platform())).all()) {
      for (Grant grant : neighbours(record, purchase)) {
        if (grant.doubt() != null) {
          rivals.add(
              new Rival(record.purchase().name(), grant.terms().runFor(), null, grant.noticedAt()));
        } else {
          grant.list(job.documents()).forEach(vm -> others.add(vm.name()));
        }
        if (grant.equals(record.grant())) {
          explained.add(record.purchase());
        }
      }
    }
    Map<String, Instant> noted = noted();
    roll.requests().stream()
        .filter(it -> it.sighting().granted() && !before.granted().contains(it.sighting().id()))
        .filter(it -> explained.stream().noneMatch(it.marker()::isOf))
        .forEach(it -> rivals.add(rival(it, noted)));
    List<Vm> newcomers =
        roll.members().stream()
            .filter(Member::exists)
            .map(Member::vm)
            .filter(vm -> !others.contains(vm.name()))
            .toList();
    var evidence =
        new Attribution.Evidence(
            newcomers, rivals, roll.whole(), job.trail().ungrantedAt(), noticedAt);
    // Calls follow the list of members, and none leaves after the step's deadline. So the list is
    // at most one step's time younger than this, wherever the worker was paused.
    return Attribution.of(purchase.terms(), evidence, job.readsAsOf());
  }

  private Rival rival(ResizeRequest request, Map<String, Instant> noted) {
    Sighting seen = request.sighting();
    return new Rival(
        request.name(),
        request.runFor(),
        seen.createdAt(),
        noted.getOrDefault(seen.id(), job.now()));
  }

  private Map<String, Instant> noted() {
    Document rivals = job.trail().rivals();
    return rivals == null ? Map.of() : job.documents().read(rivals, Granted.class).by();
  }

  /** Another name's grants in the same group, from the time that this purchase has waited. */
  private static List<Grant> neighbours(Capacity record, Purchase purchase) {
    return Stream.concat(record.kept().stream(), Stream.ofNullable(record.grant()))
        .filter(unused -> !record.purchase().name().equals(purchase.name()))
        .filter(grant -> grant.terms().place().equals(purchase.place()))
        .filter(grant -> grant.noticedAt().isAfter(purchase.requestedAt()))
        .toList();
  }
}
