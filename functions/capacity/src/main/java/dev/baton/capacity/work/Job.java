package dev.baton.capacity.work;

import dev.baton.capacity.contract.Consent;
import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.model.Ask;
import dev.baton.capacity.contract.model.Closing;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.Progress;
import dev.baton.capacity.contract.record.Purchase;
import dev.baton.capacity.contract.record.Sighting;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.contract.record.Trail;
import dev.baton.capacity.google.Budget;
import dev.baton.capacity.google.ComputeClient;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleException;
import dev.baton.capacity.google.ResizeRequest;
import dev.baton.capacity.plan.Baseline;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Commands;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Signal;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.table.Documents;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One step's view of an operation on a name. */
public final class Job {
  /** The id of the journalled insert. */
  public static final String INSERT = "insert";

  /** A request can be missing from a read or two, so this many in a row must agree. */
  private static final int READS_TO_BE_GONE = 9;

  private final Platform platform;
  private final StepContext step;
  private final ComputeClient google;
  private @Nullable Capacity record;

  public Job(Platform platform, GoogleAccess access, StepContext step) {
    this.platform = platform;
    this.step = step;
    this.google = new ComputeClient(access, new Budget(platform.clock(), step.deadline()));
  }

  public Platform platform() {
    return platform;
  }

  public StepContext step() {
    return step;
  }

  public ComputeClient google() {
    return google;
  }

  public Documents documents() {
    return new Documents(new Table(platform));
  }

  public Instant now() {
    return step.now();
  }

  /** The time at which to judge what was read: see {@link StepContext#readsAsOf}. */
  public Instant readsAsOf() {
    return step.readsAsOf();
  }

  public String name() {
    return Kinds.nameOf(step.order().resource());
  }

  public Ask ask() {
    return Json.read(step.order().input(), Ask.class);
  }

  public Optional<Capacity> stored() {
    if (record == null) {
      record = step.records().read(Capacity.TYPE, name()).orElse(null);
    }
    return Optional.ofNullable(record);
  }

  public Capacity record() {
    return stored().orElseThrow();
  }

  public Purchase purchase() {
    return record().purchase();
  }

  public Capacity write(Function<Optional<Capacity>, Capacity> change) {
    Capacity written = step.records().change(Capacity.TYPE, name(), change);
    record = written;
    return written;
  }

  public Capacity change(UnaryOperator<Capacity> change) {
    return write(before -> change.apply(before.orElseThrow()));
  }

  public Purchase newPurchase(Baseline baseline) {
    return new Purchase(
        platform.newId(),
        step.order().app(),
        step.operationId(),
        ask(),
        step.requestedAt(),
        documents().put(baseline));
  }

  public boolean madeThePurchase() {
    return stored().filter(it -> it.purchase().operation().equals(step.operationId())).isPresent();
  }

  /** Whether it is a request that nobody has called off. What it closes is its predecessor. */
  public boolean isBuying() {
    return step.order().kind().equals(Kinds.REQUEST) && step.position().phase() == Phase.FORWARD;
  }

  /** How a request stands to what the record tells of, if there is one. */
  public Optional<Consent> consent() {
    return stored().map(earlier -> new Consent(earlier, step.order().app(), ask()));
  }

  /** Whether it is a request for the group that its predecessor was in. */
  public boolean needsTheName() {
    return isBuying() && ask().terms().place().equals(purchase().place());
  }

  /** Whether the record tells how the purchase ended, and nothing is looked out for any more. */
  public boolean isSettled() {
    return record().state() != State.QUEUED && record().dueAt() == null;
  }

  /** Whether it is a request for another group, after one whose only insert was seen to end. */
  public boolean hasMovedOn() {
    return isBuying() && !needsTheName() && isSettled() && !trail().open() && trail().sends() <= 1;
  }

  public Closing closing() {
    if (!step.order().kind().equals(Kinds.REQUEST)) {
      return Json.read(step.order().input(), Closing.class);
    }
    return isBuying()
        ? new Closing(true, consent().flatMap(Consent::choice).orElse(null))
        : step.signal(Signal.Type.ABORT)
            .map(Signal::terms)
            .map(terms -> Json.read(terms, Closing.class))
            .orElse(Closing.CANCEL);
  }

  /** An undo leaves an earlier purchase alone, unless it was told to release the name. */
  public boolean hasSubject() {
    return stored().isPresent()
        && (step.position().phase() != Phase.UNDOING || madeThePurchase() || closing().release());
  }

  public Progress progress() {
    return Progress.of(record(), step.checkpoint(Progress.class));
  }

  public Trail trail() {
    return progress().trail();
  }

  public void note(UnaryOperator<Progress> change) {
    step.save(change.apply(progress()));
  }

  /** Reads whatever has the name at Google, and notes whether that is this purchase's request. */
  public Optional<ResizeRequest> read() {
    Optional<ResizeRequest> found = google.request(purchase().place(), name());
    Optional<Sighting> ours = found.filter(this::owns).map(ResizeRequest::sighting);
    if (ours.isPresent()) {
      note(it -> it.with(it.trail().saw(ours.get())));
    } else if (progress().pending() == null) {
      note(Progress::missed);
    }
    return found;
  }

  /** The request, if it is there and bears this purchase's marker. */
  public Optional<Sighting> look() {
    Optional<ResizeRequest> found = read();
    if (found.filter(it -> !owns(it)).isPresent()) {
      step.warn(
          "The request %s in %s is another's, so Baton leaves it alone."
              .formatted(name(), purchase().place()));
    }
    return found.filter(this::owns).map(ResizeRequest::sighting);
  }

  public boolean owns(ResizeRequest request) {
    return request.marker().isOf(purchase());
  }

  public boolean isSurelyGone() {
    return progress().misses() >= READS_TO_BE_GONE;
  }

  /** Asks again soon at first, and less often as the step drags on. */
  public Decision again(Duration least, String note) {
    Duration pause = Durations.tenthOf(step.position().spent(), least, Duration.ofSeconds(30));
    return Decision.checkAgain(pause, note);
  }

  /** Runs a step's work, and waits for a person if Google denies it. */
  public Decision unlessDenied(Supplier<Decision> work) {
    try {
      return work.get();
    } catch (GoogleException e) {
      if (e.is(GoogleException.Kind.DENIED)) {
        return Decision.waitForPerson(e.getMessage() + ".", Commands.retry(step.operationId()));
      }
      throw e;
    }
  }
}
