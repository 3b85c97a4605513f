package dev.baton.capacity.contract.record;

import static java.util.Objects.requireNonNullElse;

import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.model.Choice;
import dev.baton.shared.Durations;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.Stored;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of a name. It outlives Google's request, so that nothing is bought again because
 * Google has forgotten it.
 *
 * @param trail behind the operation's checkpoint while the request is queued
 * @param kept earlier grants whose VMs were left running
 * @param dueAt when to look whether a request has turned up at Google after all
 */
public record Capacity(
    Purchase purchase,
    Standing standing,
    Trail trail,
    @Nullable Grant grant,
    List<Grant> kept,
    @Override @Nullable Instant dueAt)
    implements Stored {
  public static final RecordType<Capacity> TYPE =
      new RecordType<>("capacity", Capacity.class, 1, Kinds.QUEUE);

  /** How long Baton looks out for an insert that got no answer. */
  public static final Duration LOOKOUT = Duration.ofHours(3);

  private static final Duration FIRST_LOOK = Duration.ofSeconds(5);
  private static final Duration SLOWEST_LOOK = Duration.ofSeconds(100);

  public static Capacity queued(Purchase purchase, Optional<Capacity> before, Instant now) {
    List<Grant> kept = before.map(it -> it.billing(now)).orElse(List.of());
    return new Capacity(purchase, Standing.QUEUED, Trail.begun(now), null, kept, null);
  }

  public State state() {
    return standing.state();
  }

  /** Whether buying again under this name needs a person's word. */
  public boolean bought() {
    return state() == State.GRANTED || (standing.unsure() && state() != State.RELEASED);
  }

  /** Every grant of this name whose VMs may be running. */
  public List<Grant> billing(Instant now) {
    return Stream.concat(kept.stream(), Stream.ofNullable(grant))
        .filter(it -> it.bills(now))
        .toList();
  }

  /** Whether it may have been granted unseen, and nobody has decided about that. */
  public boolean mayBillUnseen() {
    return bought() && grant == null;
  }

  @Override
  public @Nullable Instant flaggedUntil() {
    return mayBillUnseen()
        ? Flag.UNTIL_CHANGED
        : billing(Instant.MIN).stream().map(Grant::deleteAt).max(Instant::compareTo).orElse(null);
  }

  /** Whether Google shows something that is queued or bought, and that this does not tell of. */
  public boolean contradictedBy(Sighting sighting) {
    return state() != State.QUEUED && (!sighting.finished() || isNewGrant(sighting));
  }

  public boolean isNewGrant(Sighting sighting) {
    Sighting known = trail.seen();
    return sighting.granted()
        && (grant == null || known == null || !known.id().equals(sighting.id()));
  }

  public Capacity ended(Standing how, Trail known, Instant now) {
    return new Capacity(purchase, how, known, grant, kept, null).looked(now);
  }

  public Capacity granted(Trail known, Instant now) {
    Standing how = Standing.ended(State.GRANTED, null, now);
    Grant fresh = Grant.noticed(purchase.terms(), now);
    return new Capacity(purchase, how, known, fresh, billing(now), null).looked(now);
  }

  public Capacity with(Grant changed) {
    return new Capacity(purchase, standing, trail, changed, kept, dueAt);
  }

  public Capacity released(@Nullable Choice vms) {
    Grant chosen =
        grant == null || vms == null || grant.fate() == Choice.DELETE ? grant : grant.with(vms);
    return new Capacity(purchase, standing.released(), trail, chosen, kept, dueAt);
  }

  /** Sets the next look, if there is still something to look out for. */
  public Capacity looked(Instant now) {
    Duration since = Duration.between(requireNonNullElse(standing.endedAt(), now), now);
    boolean wary = trail.mayLand(LOOKOUT, now) || (trail.open() && since.compareTo(LOOKOUT) < 0);
    Instant next = now.plus(Durations.clamp(since.dividedBy(4), FIRST_LOOK, SLOWEST_LOOK));
    return due(wary ? next : null);
  }

  public Capacity due(@Nullable Instant at) {
    return new Capacity(purchase, standing, trail, grant, kept, at);
  }
}
