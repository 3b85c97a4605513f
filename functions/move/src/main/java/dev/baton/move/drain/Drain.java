package dev.baton.move.drain;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.order.DrainJob;
import dev.baton.move.contract.order.Job;
import dev.baton.move.contract.record.Instances;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Roster;
import dev.baton.shared.box.Routers;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Pin;
import dev.baton.shared.state.Waiting;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.step.Workflow;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one step of a drain. Each time it runs it looks at its moves, and starts more. */
public final class Drain implements Step<StepContext> {
  private static final Duration EVERY = Duration.ofSeconds(2);
  private static final int SHOWN = 100;

  private final Platform platform;
  private final Roster roster;
  private final Instances instances;

  /**
   * The checkpoint.
   *
   * @param begun saved before each move is asked for, so that none is lost track of
   */
  record Tally(List<String> begun, List<String> moved, int movedCount, List<Left> left) {
    Tally begin(String name) {
      return new Tally(Lists.plus(begun, name), moved, movedCount, left);
    }

    Tally ended(String name, @Nullable String failure) {
      List<String> rest = Lists.without(begun, name::equals);
      return failure == null
          ? new Tally(
              rest, moved.size() < SHOWN ? Lists.plus(moved, name) : moved, movedCount + 1, left)
          : new Tally(
              rest,
              moved,
              movedCount,
              Lists.plus(left, new Left(name, Names.oneLine(failure, 400))));
    }

    boolean knows(String name) {
      return begun.contains(name) || left.stream().anyMatch(it -> it.name().equals(name));
    }
  }

  /** An instance that did not move. */
  record Left(String name, String why) {}

  private Drain(Platform platform, Roster roster) {
    this.platform = platform;
    this.roster = roster;
    this.instances = new Instances(new Table(platform));
  }

  public static Workflow<StepContext> workflow(Platform platform, Roster roster) {
    return new Workflow<>(
        Kinds.DRAIN, List.of(new Drain(platform, roster)), List.of(), step -> step);
  }

  @Override
  public String name() {
    return "drain";
  }

  @Override
  public Decision run(StepContext step) {
    DrainJob job = Json.read(step.order().input(), DrainJob.class);
    Box box = roster.get(job.box());
    if (box.state() == Box.State.ACTIVE && !box.draining()) {
      return Decision.fail(
          Cause.abortedFor(
              job.box()
                  + " takes instances again, so do not power it off. Moves that had begun go on."));
    }
    // Read before the instances: whatever registers after this finds the box draining.
    List<String> others = registered(job.box());
    List<String> there = instances.namesOn(job.box());
    Tally tally =
        step.checkpoint(Tally.class).orElse(new Tally(List.of(), List.of(), 0, List.of()));
    for (String name : there) {
      if (!tally.knows(name)
          && tally.begun().size() < job.concurrency()
          && tally.left().size() < SHOWN) {
        tally = tally.begin(name);
        step.save(tally);
        step.saveNow();
      }
    }
    if (tally.begun().isEmpty() && others.isEmpty()) {
      return finish(job, tally, there);
    }
    Moves moves = new Moves(platform, roster, step, job);
    for (String name : tally.begun()) {
      tally = moves.follow(name, tally);
      step.save(tally);
    }
    return waitFor(
        others,
        "%d moved, %d to go".formatted(tally.movedCount(), there.size() - tally.left().size()));
  }

  /** Each operation that it waits for has deadlines of its own, so the drain needs none. */
  private Decision waitFor(List<String> ids, String note) {
    List<OperationView> running =
        ids.stream()
            .flatMap(id -> new Operations(platform).find(id).stream())
            .map(Operations.Snapshot::view)
            .toList();
    if (running.isEmpty() || running.stream().anyMatch(it -> it.waiting() == null)) {
      return Decision.progressed(EVERY, note);
    }
    OperationView first = running.get(0);
    Waiting waiting = requireNonNull(first.waiting());
    String reason =
        "The %s %s is waiting. %s".formatted(first.kind(), first.id(), waiting.reason());
    return Decision.waitForPerson(reason, waiting.next(), platform.now().plusSeconds(15));
  }

  /** The operations that may take an instance to the box or from it, and not just route there. */
  private List<String> registered(String box) {
    return Admission.read(new Table(platform), Admission.ofBox(box))
        .value()
        .registrations()
        .stream()
        .map(Admission.Registration::pin)
        .filter(pin -> pin.resource().startsWith(Kinds.RESOURCE_PREFIX))
        .map(Pin::operation)
        .filter(id -> hasAnEndOn(id, box))
        .toList();
  }

  private boolean hasAnEndOn(String operation, String box) {
    return Operation.find(new Table(platform), operation)
        .map(row -> Json.read(row.value().order().input(), Job.class))
        .filter(job -> job.ends().stream().anyMatch(end -> end.box().equals(box)))
        .isPresent();
  }

  private Decision finish(DrainJob job, Tally tally, List<String> there) {
    List<Left> left = tally.left().stream().filter(it -> there.contains(it.name())).toList();
    List<String> cautions = cautions(job);
    String summary =
        there.isEmpty()
            ? "%s has no instances; %d moved. %s"
                .formatted(
                    job.box(),
                    tally.movedCount(),
                    cautions.isEmpty() ? "It is safe to power off." : String.join(" ", cautions))
            : "%s still has %d, so do not power it off. %s did not move: %s"
                .formatted(
                    job.box(),
                    there.size(),
                    left.isEmpty() ? there.get(0) : left.get(0).name(),
                    left.isEmpty() ? "too many others failed." : left.get(0).why());
    ObjectNode result =
        Json.object()
            .put("box", job.box())
            .put("safeToPowerOff", there.isEmpty() && cautions.isEmpty())
            .put("summary", summary);
    result.set("moved", Json.tree(tally.moved()));
    result.set("left", Json.tree(left));
    return there.isEmpty()
        ? new Decision.Finish(summary, result)
        : new Decision.Fail(new Cause("incomplete", summary), result);
  }

  private List<String> cautions(DrainJob job) {
    List<String> cautions = new ArrayList<>();
    if (new Routers(platform, roster).all().stream().anyMatch(it -> it.box().equals(job.box()))) {
      cautions.add("It is a router: send its traffic elsewhere before you power it off.");
    }
    if (!job.staying().isEmpty()) {
      cautions.add("Powering it off would stop " + String.join(", ", job.staying()) + ".");
    }
    return cautions;
  }
}
