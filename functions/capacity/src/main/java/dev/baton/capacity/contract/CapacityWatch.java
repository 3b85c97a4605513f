package dev.baton.capacity.contract;

import static java.util.Objects.requireNonNullElse;

import dev.baton.capacity.contract.model.Terms;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Grant;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.contract.record.Successor;
import dev.baton.shared.Platform;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.News;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.table.Row;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Capacity that bills, may bill, or is to be replaced. */
public record CapacityWatch(Platform platform) implements Watch {
  /** What webhooks are told of a grant. */
  public static News granted(Capacity record, Grant grant) {
    String name = record.purchase().name();
    String message =
        "The request %s has been granted: %s in %s, billing until %s at the latest."
            .formatted(
                name,
                Terms.count(grant.terms().vms()),
                grant.terms().place().mig(),
                Concern.time(grant.deleteAt()));
    String subject = name + ":" + record.purchase().operation();
    return new News(
        Concern.of(Topic.CAPACITY_GRANTED, subject, message, show(name))
            .in(record.purchase().app()),
        grant.noticedAt());
  }

  @Override
  public List<RecordType<?>> records() {
    return List.of(Capacity.TYPE, Successor.TYPE);
  }

  @Override
  public List<Concern> ofRecord(Row<Envelope> row) {
    boolean successor = row.key().partition().equals(Successor.TYPE.partition());
    Instant until =
        successor
            ? Successor.TYPE.open(row.value()).map(Successor::flaggedUntil).orElse(null)
            : Capacity.TYPE.open(row.value()).map(Capacity::flaggedUntil).orElse(null);
    if (until == null || !platform.now().isBefore(until)) {
      return List.of();
    }
    return new Views(platform)
        .find(row.key().sort(), false).stream()
            .flatMap(
                view ->
                    (successor ? replacement(view).stream() : cost(view))
                        .map(it -> it.in(view.app())))
            .toList();
  }

  private static Stream<Concern> cost(CapacityView view) {
    return Stream.concat(doubt(view).stream(), billing(view).stream());
  }

  /** An operation in progress may still settle a doubt. */
  private static Optional<Concern> doubt(CapacityView view) {
    CapacityView.Bought grant = view.grant();
    Optional<String> doubt =
        grant == null
            ? Optional.of("may have been granted unseen: look for its VMs in " + view.mig())
                .filter(unused -> view.mayHaveBeenGranted() && view.state() != State.RELEASED)
            : Optional.of("was granted, and Baton cannot tell its VMs, because " + grant.doubt())
                .filter(unused -> grant.billing() && !grant.known() && grant.fate() == null);
    return doubt
        .filter(unused -> view.operation() == null)
        .map(it -> concern(Topic.CAPACITY_DOUBT, view, it, show(view.name())));
  }

  private static Optional<Concern> billing(CapacityView view) {
    List<CapacityView.Bought> grants =
        Stream.concat(Stream.ofNullable(view.grant()), view.kept().stream())
            .filter(CapacityView.Bought::billing)
            .toList();
    int vms = grants.stream().mapToInt(CapacityView.Bought::vms).sum();
    return grants.stream()
        .map(CapacityView.Bought::deleteAt)
        .max(Instant::compareTo)
        .map(
            until ->
                concern(
                    Topic.CAPACITY_BILLING,
                    view,
                    "has %s billing until %s".formatted(Terms.count(vms), Concern.time(until)),
                    requireNonNullElse(view.next(), show(view.name()))));
  }

  /** A release is its owner's word that nothing more is wanted under the name. */
  private static Optional<Concern> replacement(CapacityView view) {
    CapacityView.Replacement next = view.successor();
    if (next == null || (next.error() != null && view.state() == State.RELEASED)) {
      return Optional.empty();
    }
    String terms =
        "has a replacement, %s for %s,".formatted(Terms.count(next.vms()), next.runFor());
    Cause error = next.error();
    return Optional.of(
        error == null
            ? concern(
                Topic.CAPACITY_REPLACEMENT_WAITING,
                view,
                terms + " to be queued once it has ended",
                show(view.name()))
            : concern(
                Topic.CAPACITY_REPLACEMENT_DROPPED,
                view,
                terms + " that was never queued: " + error.message(),
                show(view.name())));
  }

  private static Concern concern(Topic type, CapacityView view, String predicate, String next) {
    return Concern.of(type, view.name(), "The request " + view.name() + " " + predicate, next);
  }

  private static String show(String name) {
    return "baton capacity show " + name;
  }
}
