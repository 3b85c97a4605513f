package dev.baton.terraform.steps;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.Plural;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.state.Cause;
import dev.baton.shared.step.StepContext;
import dev.baton.terraform.contract.RunView;
import dev.baton.terraform.contract.order.Ask;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Folder;
import dev.baton.terraform.contract.record.Listed;
import dev.baton.terraform.port.Launcher;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What the steps of an operation on a run work with. */
final class Tending {
  private static final Duration LENIENCY = Duration.ofHours(1);

  final StepContext step;
  final Platform platform;
  final Blobs blobs;
  final Launcher launcher;

  Tending(StepContext step, Platform platform, Blobs blobs, Launcher launcher) {
    this.step = step;
    this.platform = platform;
    this.blobs = blobs;
    this.launcher = launcher;
  }

  String id() {
    return step.operationId();
  }

  String name() {
    return Kinds.nameOf(step.order().resource());
  }

  Ask ask() {
    return Ask.of(step.order());
  }

  Notes notes() {
    return step.checkpoint(Notes.class).orElse(Notes.NONE);
  }

  Optional<Deployment> find() {
    return new Deployments(platform).find(name());
  }

  Deployment run() {
    return find().orElseThrow();
  }

  /** A step makes one change, however often it runs. */
  Deployment change(UnaryOperator<Deployment> change) {
    return step.records().change(Deployment.TYPE, name(), run -> change.apply(run.orElseThrow()));
  }

  void list(boolean live) {
    step.records().change(Listed.of(step.order().app()), name(), unused -> new Listed(live));
  }

  /** Where the CLI puts this operation's files. */
  Folder uploads() {
    return Folder.of(step.order().kind().equals(Kinds.ADOPT) ? id() : run().id(), id());
  }

  /** How this operation ends, as far as is known. */
  Deployment.Last last() {
    Cause cause = step.position().cause();
    String outcome = Cause.ending(cause);
    return new Deployment.Last(
        id(), step.order().kind().name(), outcome, cause == null ? null : cause.code(), step.now());
  }

  /** The template's alarm listens for these words. */
  void alarm(String why) {
    platform
        .log()
        .write(Log.Level.ERROR, "destroy failed: run %s, %s: %s".formatted(name(), id(), why));
  }

  /** For an operation that waits for a person, and so keeps the reaper from the run. */
  void alarmIfLongExpired(String why) {
    if (find()
        .filter(run -> run.expiry().hasPassed(step.readsAsOf().minus(LENIENCY)))
        .isPresent()) {
      alarm("it has expired, and " + why);
    }
  }

  ObjectNode result(Deployment run) {
    ObjectNode result = (ObjectNode) Json.tree(RunView.of(run));
    Integer planned = notes().planned();
    return planned == null ? result : result.put("planned", planned);
  }

  /** Looks often at first, and more seldom as the wait goes on. */
  static Duration pace(Duration waited) {
    return Durations.tenthOf(waited, Duration.ofSeconds(1), Duration.ofSeconds(15));
  }

  static String objects(int count) {
    return Plural.of(count, "object");
  }
}
