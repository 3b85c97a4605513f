package dev.baton.move.steps;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.model.InstanceSpec;
import dev.baton.move.contract.order.Job;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Seat;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.move.contract.task.Capture;
import dev.baton.move.contract.task.Copy;
import dev.baton.move.contract.task.Receive;
import dev.baton.move.contract.task.Result;
import dev.baton.move.contract.task.Start;
import dev.baton.shared.Durations;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.box.Errand;
import dev.baton.shared.box.Errands;
import dev.baton.shared.box.Member;
import dev.baton.shared.box.Roster;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Signal;
import dev.baton.shared.state.Task;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.step.Tasks;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a step of an instance's operation works with. */
final class Moving {
  final StepContext step;
  final Platform platform;
  final Roster roster;
  final Blobs blobs;
  private final Errands errands;
  private @Nullable Job job;

  Moving(StepContext step, Platform platform, Roster roster, Blobs blobs) {
    this.step = step;
    this.platform = platform;
    this.roster = roster;
    this.blobs = blobs;
    this.errands = new Errands(platform, roster);
  }

  Job job() {
    if (job == null) {
      job = Json.read(step.order().input(), Job.class);
    }
    return job;
  }

  boolean is(OperationKind... kinds) {
    return List.of(kinds).contains(step.order().kind());
  }

  Instant began() {
    return step.requestedAt();
  }

  Phase phase() {
    return step.position().phase();
  }

  /** The seat that it had when this operation began. */
  Seat source() {
    return requireNonNull(job().from());
  }

  Job.Goal goal() {
    return step.signal(Signal.Type.CONVERT)
        .map(Signal::terms)
        .map(it -> Json.read(it, Job.Goal.class))
        .orElseGet(() -> requireNonNull(job().goal()));
  }

  /** The seat that the claim grants now. */
  Optional<Seat> seat() {
    return step.standing(Seat.class);
  }

  Copy copy(Seat seat) {
    return new Copy(job().name(), seat.copy());
  }

  Copy newCopy() {
    return new Copy(job().name(), step.operationId());
  }

  Instance record() {
    return step.records().read(Instance.TYPE, job().name()).orElseThrow();
  }

  /** What may run under a freeze lets no snapshot expire. */
  Instance pruned(Instance record) {
    return record.pruned(step.order().has(Order.Trait.IGNORES_FREEZE) ? Instant.EPOCH : step.now());
  }

  Instance change(UnaryOperator<Instance> change) {
    return step.records()
        .change(Instance.TYPE, job().name(), stored -> change.apply(stored.orElseThrow()));
  }

  <T> Optional<T> get(Fact<T> fact) {
    return step.checkpoint(ObjectNode.class)
        .map(facts -> facts.get(fact.name()))
        .map(it -> Json.read(it, fact.type()));
  }

  boolean has(Fact<?> fact) {
    return get(fact).isPresent();
  }

  <T> void set(Fact<T> fact, T value) {
    ObjectNode facts = step.checkpoint(ObjectNode.class).orElseGet(Json::object);
    facts.set(fact.name(), Json.tree(value));
    step.save(facts);
  }

  /** The first trouble is the cause of the rest. */
  void trouble(String code, String clause) {
    if (!has(Fact.TROUBLE)) {
      set(Fact.TROUBLE, new Cause(code, Words.sentence(clause)));
    }
  }

  Errand<Result> ask(String task, Member member, Supplier<Tasks.Request> request) {
    Errand<Result> errand = errands.run(step, task, member, request, Result.class);
    if (!(errand instanceof Errand.Done<Result> done)) {
      return errand;
    }
    boolean uploads = step.tasks().find(task).map(Task::blobs).map(Task.Access::upload).isPresent();
    return new Errand.Done<>(
        Reports.believed(done.result(), uploads), done.postedAt(), done.answeredAt());
  }

  /** A task that reads the instance's blobs. */
  Tasks.Request receive(@Nullable String manifest, boolean urgent) {
    var input = new Receive(newCopy(), job().spec(), manifest);
    return new Tasks.Request(
        Receive.TYPE, input, List.of(), null, new Task.Access(job().folder(), null), urgent);
  }

  /** A task that sends the source's live data. */
  Tasks.Request capture(boolean consistent) {
    Task.Access upload = upload();
    var input = new Capture(copy(source()), requireNonNull(upload.upload()), base(), consistent);
    return new Tasks.Request(Capture.TYPE, input, List.of(), null, upload, false);
  }

  /** A task that starts the copy that the claim names. */
  Tasks.Request start(InstanceSpec spec) {
    var input = new Start(copy(seat().orElseThrow()), step.granted(), spec);
    return new Tasks.Request(Start.TYPE, input, spec.secrets(), null, null, has(Fact.SEAL_ASKED));
  }

  /** Notes the end of the write pause, from the result of a start. */
  void resumed(Errand.Done<Result> done) {
    set(Fact.RESUMED, done.within(requireNonNullElse(done.result().at(), done.answeredAt())));
  }

  /** Access for a task that writes blobs, into a folder that no other task has or will have. */
  Task.Access upload() {
    return new Task.Access(job().folder(), Collect.folderOf(step.generation(), step.fence()));
  }

  /** A manifest whose blobs are safe from the collector while this operation runs. */
  @Nullable String base() {
    Instance record = record();
    // Damage would otherwise be handed down to every later capture.
    Optional<Snapshot> sound =
        record.latest().filter(it -> !it.id().equals(record.chores().suspect()));
    return get(Fact.ROUND)
        .map(Round::manifest)
        .or(() -> sound.map(it -> it.tree().manifest()))
        .orElse(null);
  }

  /** Counts what a capture sent, and returns it. */
  Result.Sent sent(Result result) {
    Result.Sent sent = requireNonNull(result.sent());
    set(Fact.BYTES_SENT, get(Fact.BYTES_SENT).orElse(0L) + sent.bytesSent());
    return sent;
  }

  Snapshot snapshot(String reason, Instant takenAt, Result result) {
    Result.Sent sent = sent(result);
    return snapshot(
        reason,
        takenAt,
        new Snapshot.Tree(
            sent.manifest(),
            sent.uses(),
            requireNonNull(result.contentHash()),
            sent.bytes(),
            sent.entries()));
  }

  Snapshot snapshot(String reason, Instant takenAt, Snapshot.Tree tree) {
    Instance.Identity identity = job().identity();
    String id = "snap-" + Hashes.sha256(step.operationId()).substring(0, 12);
    return new Snapshot(
        id, takenAt, reason, identity.app(), identity.incarnation(), step.generation(), tree, null);
  }

  /** Whether this is a move that can no longer get all of its source's data. */
  boolean mustConvert() {
    return is(Kinds.MOVE)
        && phase() == Phase.FORWARD
        && !has(Fact.TAKEN)
        && !has(Fact.LOSS)
        && roster.isFenced(source().member());
  }

  /** Aborts a move whose pause is over its budget. */
  Optional<Decision> overrun() {
    return pauseEnds()
        .filter(end -> step.now().isAfter(end))
        .map(
            unused ->
                Decision.fail(
                    Cause.abortedFor(
                        "The pause ran over --max-pause, "
                            + Durations.format(requireNonNull(goal().maxPause()))
                            + ", before the commit.")));
  }

  /**
   * Until the source has said when it stopped, the pause counts from when it was asked to. It may
   * run over if there is no source left to reopen.
   */
  Optional<Instant> pauseEnds() {
    if (!is(Kinds.MOVE)
        || phase() != Phase.FORWARD
        || has(Fact.LOSS)
        || has(Fact.IDLE)
        || goal().maxPause() == null) {
      return Optional.empty();
    }
    return get(Fact.STOPPED)
        .or(() -> get(Fact.SEAL_ASKED))
        .map(began -> began.plus(goal().maxPause()))
        .filter(end -> step.now().isBefore(end) || !roster.isFenced(source().member()));
  }

  /**
   * Whether it may wait for a person. An upkeep never does, nor one that has been asked to make
   * way.
   */
  boolean mayWait() {
    return !is(Kinds.UPKEEP, Kinds.SNAPSHOT) && !step.signalled(Signal.Type.YIELD);
  }
}
