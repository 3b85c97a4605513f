package dev.baton.capacity.contract;

import static java.util.Objects.requireNonNullElse;

import dev.baton.capacity.contract.model.Ask;
import dev.baton.capacity.contract.model.Terms;
import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Grant;
import dev.baton.capacity.contract.record.Progress;
import dev.baton.capacity.contract.record.Purchase;
import dev.baton.capacity.contract.record.Sighting;
import dev.baton.capacity.contract.record.Standing;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.contract.record.Successor;
import dev.baton.shared.Durations;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Waiting;
import dev.baton.shared.table.Documents;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts together what a record and its running operation know. */
public record Views(Platform platform) {
  public CapacityView get(String name) {
    return find(name, true).orElseThrow(() -> Capacities.unknown(name));
  }

  /** A listing leaves out the VMs, of which there can be thousands. */
  Optional<CapacityView> find(String name, boolean withVms) {
    Table table = new Table(platform);
    Optional<Holder> holder = Holder.of(table, name);
    Optional<Capacity> stored = new Capacities(table).find(name);
    return holder
        .flatMap(it -> aboutToBe(it, stored))
        .or(() -> stored)
        .map(record -> view(record, holder, successor(record.purchase()).orElse(null), withVms));
  }

  /** As an operation leaves it. */
  public CapacityView of(Capacity record) {
    return view(record, Optional.empty(), null, true);
  }

  /** A request counts as queued from its 202 on, a moment before its steps record it. */
  private Optional<Capacity> aboutToBe(Holder holder, Optional<Capacity> stored) {
    String id = holder.run().id();
    if (stored.filter(it -> it.bought() || it.purchase().operation().equals(id)).isPresent()) {
      return Optional.empty();
    }
    Instant at = holder.operation().requestedAt();
    Optional<Ask> ask = stored.isPresent() ? holder.wanted() : holder.asked();
    return ask.map(
            it ->
                new Purchase(id, holder.run().pin().app(), id, it, at, Documents.nameOf(List.of())))
        .map(purchase -> Capacity.queued(purchase, stored, platform.now()));
  }

  /** A successor is told of until it, or a later request, has become the purchase. */
  private Optional<CapacityView.Replacement> successor(Purchase purchase) {
    Successor stored = new Successors(platform).find(purchase.name()).orElse(null);
    if (stored == null || purchase.operation().equals(stored.operation())) {
      return Optional.empty();
    }
    boolean started = new Keys(platform).hasStarted(stored.operation());
    Cause error =
        started
            ? new Operations(platform)
                .find(stored.operation())
                .map(it -> it.view().error())
                .orElse(null)
            : stored.dropped();
    boolean outdated =
        !purchase.operation().equals(stored.replaces())
            && !purchase.requestedAt().isBefore(stored.askedAt());
    if (error == null ? started : outdated) {
      return Optional.empty();
    }
    Terms terms = stored.ask().terms();
    return Optional.of(
        new CapacityView.Replacement(
            terms.place().project(),
            terms.place().zone(),
            terms.place().mig(),
            terms.vms(),
            Durations.format(terms.runFor()),
            stored.order().requestedBy(),
            stored.giveUpAt(),
            error));
  }

  private CapacityView view(
      Capacity record,
      Optional<Holder> holder,
      CapacityView.@Nullable Replacement successor,
      boolean withVms) {
    Purchase purchase = record.purchase();
    Standing standing = record.standing();
    Sighting seen = Progress.of(record, holder.flatMap(Holder::progress)).trail().seen();
    Instant until = requireNonNullElse(standing.endedAt(), platform.now());
    long waited = Math.max(0, Duration.between(purchase.requestedAt(), until).toSeconds());
    Grant grant = record.grant();
    return new CapacityView(
        purchase.name(),
        purchase.app(),
        standing.state(),
        purchase.place().project(),
        purchase.place().zone(),
        purchase.place().mig(),
        purchase.terms().vms(),
        Durations.format(purchase.terms().runFor()),
        purchase.ask().description(),
        purchase.requestedAt(),
        purchase.giveUpAt(),
        Durations.format(Duration.ofSeconds(waited)),
        record.state() == State.QUEUED && seen != null ? seen.reason() : standing.reason(),
        seen,
        grant == null ? null : bought(grant, withVms),
        record.kept().stream()
            .filter(it -> it.bills(platform.now()))
            .map(it -> bought(it, withVms))
            .toList(),
        standing.unsure(),
        record.dueAt() != null,
        successor,
        holder.map(it -> it.run().id()).orElse(null),
        holder.map(Views::next).orElseGet(() -> next(record).orElse(null)));
  }

  private CapacityView.Bought bought(Grant grant, boolean withVms) {
    return new CapacityView.Bought(
        grant.terms().place().zone(),
        grant.terms().place().mig(),
        grant.terms().vms(),
        grant.noticedAt(),
        grant.deleteAt(),
        grant.bills(platform.now()),
        grant.doubt() == null,
        grant.doubt(),
        withVms ? grant.list(new Documents(new Table(platform))) : List.of(),
        grant.fate());
  }

  private static String next(Holder holder) {
    Waiting waiting = holder.run().position().waiting();
    return waiting == null ? "baton op wait " + holder.run().id() : waiting.next();
  }

  private static Optional<String> next(Capacity record) {
    Grant grant = record.grant();
    String choice = grant == null ? "" : grant.doubt() == null ? " --delete-vms" : " --keep-vms";
    return Optional.of("baton capacity release " + record.purchase().name() + choice)
        .filter(unused -> record.bought());
  }
}
