package dev.baton.terraform.contract.record;

import dev.baton.shared.state.RecordType;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.Stored;
import dev.baton.terraform.contract.model.Recipe;
import dev.baton.terraform.contract.model.StateFacts;
import dev.baton.terraform.contract.model.Upload;
import dev.baton.terraform.contract.order.Kinds;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The record of a run. Its status, its expiry and its state are in one item, so that a save, an
 * extension and a teardown are each decided against the others by one conditional write.
 *
 * @param touchedBy the latest job that began to destroy, and so may have deleted more than the
 *     state says
 */
public record Deployment(
    Identity identity,
    Status status,
    Kit kit,
    Version state,
    Expiry expiry,
    @Nullable String touchedBy,
    @Nullable Last last)
    implements Stored {

  public static final RecordType<Deployment> TYPE =
      new RecordType<>("run", Deployment.class, 1, Kinds.QUEUE);

  /**
   * What an adoption fixes for good.
   *
   * @param id that of the adoption, which tells a run from an earlier one of its name
   */
  public record Identity(
      String name,
      String app,
      String id,
      @Nullable String place,
      @Nullable Integer slot,
      Instant startedAt,
      @Nullable Upload backup) {}

  /** A recipe, and the folder that has its files. */
  public record Kit(Folder folder, Recipe recipe) {}

  /**
   * How the latest operation ended.
   *
   * @param code that of its error
   */
  public record Last(
      String operation, String kind, String outcome, @Nullable String code, Instant at) {}

  public String name() {
    return identity.name();
  }

  public String app() {
    return identity.app();
  }

  public String id() {
    return identity.id();
  }

  public StateFacts facts() {
    return state.state().facts();
  }

  public boolean isExpired(Instant now) {
    return isReapable() && expiry.hasPassed(now);
  }

  @Override
  public @Nullable Instant dueAt() {
    return isReapable() ? expiry.dueAt() : null;
  }

  /** A run that is being destroyed again keeps the flag of its failure. */
  @Override
  public @Nullable Instant flaggedUntil() {
    boolean retrying = status == Status.STOPPING && expiry.failures() > 0;
    return status == Status.FAILED || retrying ? Flag.UNTIL_CHANGED : null;
  }

  private boolean isReapable() {
    return status.isLive() && status != Status.ADOPTING;
  }

  public Deployment with(Status changed) {
    return new Deployment(identity, changed, kit, state, expiry, touchedBy, last);
  }

  public Deployment with(Kit changed) {
    return new Deployment(identity, status, changed, state, expiry, touchedBy, last);
  }

  public Deployment with(Version changed) {
    return new Deployment(identity, status, kit, changed, expiry, touchedBy, last);
  }

  public Deployment with(Expiry changed) {
    return new Deployment(identity, status, kit, state, changed, touchedBy, last);
  }

  public Deployment with(Last changed) {
    return new Deployment(identity, status, kit, state, expiry, touchedBy, changed);
  }

  public Deployment withTouchedBy(@Nullable String job) {
    return new Deployment(identity, status, kit, state, expiry, job, last);
  }
}
