package dev.baton.shared.engine;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.Unreadable;
import dev.baton.shared.state.Effect;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Position;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.state.Work;
import dev.baton.shared.step.Journal;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.step.Tasks;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of one step: its context, and the work that it has done so far. */
final class Shift implements StepContext, Journal {
  private static final int MAX_WARNINGS = 20;
  private static final int MAX_WARNING_LENGTH = 1000;

  private final Platform platform;
  private final WorkerLease lease;
  private final Operation operation;
  private final Position position;
  private final Postings tasks;
  private final Instant readsAsOf;
  private final List<Signal> takenSignals = new ArrayList<>();
  private @Nullable Object checkpoint;
  private List<Effect> effects;
  private List<String> warnings;

  Shift(Platform platform, WorkerLease lease, Operation operation) {
    this.platform = platform;
    this.lease = lease;
    this.operation = operation;
    this.position = lease.run().position();
    this.tasks = new Postings(platform, lease);
    this.readsAsOf = platform.now();
    Work work = lease.run().work();
    this.checkpoint = work.checkpoint();
    this.effects = work.effects();
    this.warnings = work.warnings();
  }

  /** Puts this shift's work into a run, and takes out the signals that are dealt with. */
  Run applyTo(Run run) {
    Work work =
        new Work(checkpoint == null ? null : treeOf(checkpoint), effects, warnings, tasks.all())
            .withAnswersFrom(run.work().tasks());
    return run.with(work).withSignals(Lists.without(run.signals(), this::isDealtWith));
  }

  void putSignalsBack() {
    takenSignals.clear();
  }

  private boolean isDealtWith(Signal signal) {
    String effect = signal.effect();
    return takenSignals.contains(signal) || (effect != null && find(effect).isEmpty());
  }

  @Override
  public String operationId() {
    return lease.run().id();
  }

  @Override
  public Order order() {
    return operation.order();
  }

  @Override
  public Instant requestedAt() {
    return operation.requestedAt();
  }

  @Override
  public Position position() {
    return position;
  }

  @Override
  public long fence() {
    return lease.fence();
  }

  @Override
  public long takeoverFence() {
    return lease.run().turn().takeoverFence();
  }

  @Override
  public long generation() {
    return lease.generation();
  }

  @Override
  public long granted() {
    return lease.granted();
  }

  @Override
  public <T> Optional<T> standing(Class<T> type) {
    return lease.standing().map(tree -> Json.read(tree, type));
  }

  @Override
  public Optional<Signal> signal(Signal.Type type) {
    return lease.run().signal(type);
  }

  @Override
  public Instant now() {
    return platform.now();
  }

  @Override
  public Instant readsAsOf() {
    return readsAsOf;
  }

  @Override
  public Instant deadline() {
    return lease.askedAt().plus(Timing.STEP_BUDGET);
  }

  @Override
  public boolean hasTime() {
    return now().isBefore(lease.askedAt().plus(Timing.STEP_BUDGET.dividedBy(2)));
  }

  @Override
  public <T> Optional<T> checkpoint(Class<T> type) {
    try {
      return Optional.ofNullable(checkpoint).map(saved -> Json.read(treeOf(saved), type));
    } catch (IllegalArgumentException e) {
      throw new Unreadable("this release cannot read the checkpoint of " + operationId());
    }
  }

  @Override
  public void save(Object changed) {
    checkpoint = changed;
  }

  @Override
  public void saveNow() {
    lease.write(claim -> claim.with(applyTo(requireNonNull(claim.run()))));
  }

  @Override
  public void warn(String warning) {
    String line = Names.oneLine(warning, MAX_WARNING_LENGTH);
    if (warnings.size() < MAX_WARNINGS && !warnings.contains(line)) {
      warnings = Lists.plus(warnings, line);
    } else if (warnings.size() == MAX_WARNINGS && !warnings.contains(line)) {
      warnings = Lists.plus(warnings, "There are more warnings than Baton keeps.");
    }
  }

  @Override
  public Journal journal() {
    return this;
  }

  @Override
  public Tasks tasks() {
    return tasks;
  }

  @Override
  public RecordWriter records() {
    return new RecordWriter(new Table(platform), this);
  }

  @Override
  public boolean begin(String id, String target) {
    Optional<Effect> earlier = find(id);
    begin(earlier.orElseGet(() -> new Effect(id, target, now(), null)));
    return earlier.isPresent();
  }

  /** Writes the claim even for a repeat, which proves that this worker still holds the lease. */
  void begin(Effect effect) {
    List<Effect> others = Lists.without(effects, other -> other.id().equals(effect.id()));
    for (Effect other : others) {
      if (other.target().equals(effect.target())) {
        throw new TransientFailure(effect.id() + " must wait until " + other.id() + " is settled");
      }
    }
    effects = Lists.plus(others, effect);
    saveNow();
  }

  @Override
  public void settle(String id) {
    effects = Lists.without(effects, effect -> effect.id().equals(id));
  }

  @Override
  public List<Effect> uncertain() {
    return effects;
  }

  @Override
  public Optional<Boolean> takeOperatorsWord(String id) {
    Optional<Signal> word =
        lease.run().signals().stream()
            .filter(signal -> id.equals(signal.effect()) && !takenSignals.contains(signal))
            .findFirst();
    word.ifPresent(takenSignals::add);
    return word.map(signal -> signal.type() == Signal.Type.EFFECT_APPLIED);
  }

  /** A checkpoint that the step has not replaced is a tree already, and needs no copy. */
  private static JsonNode treeOf(Object checkpoint) {
    return checkpoint instanceof JsonNode tree ? tree : Json.tree(checkpoint);
  }

  private Optional<Effect> find(String id) {
    return effects.stream().filter(effect -> effect.id().equals(id)).findFirst();
  }
}
