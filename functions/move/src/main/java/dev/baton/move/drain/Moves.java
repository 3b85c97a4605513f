package dev.baton.move.drain;

import dev.baton.move.contract.Kinds;
import dev.baton.move.contract.order.DrainJob;
import dev.baton.move.contract.order.Launcher;
import dev.baton.move.contract.order.Rules;
import dev.baton.move.contract.order.Wish;
import dev.baton.move.contract.record.Instances;
import dev.baton.move.contract.record.Standing;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Presence;
import dev.baton.shared.box.Roster;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.state.Cause;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.table.Table;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Starts a drain's moves, each under a key of its own, and reads how they went. */
record Moves(Platform platform, Roster roster, StepContext step, DrainJob job) {
  Drain.Tally follow(String name, Drain.Tally tally) {
    String key = step.operationId() + "/" + name;
    Optional<Operations.Snapshot> known = new Operations(platform).find(Order.idFor(key));
    if (known.filter(it -> it.operation().stage() == Operation.Stage.ENDED).isPresent()) {
      Cause error = known.get().view().error();
      return tally.ended(
          name, error != null ? error.message() : isHere(name) ? "it has come back" : null);
    }
    if (known.flatMap(Operations.Snapshot::run).isPresent()) {
      return tally;
    }
    try {
      start(name, key);
      return tally;
    } catch (Refusal refusal) {
      boolean later = refusal.code().equals("busy");
      return later ? tally : tally.ended(name, isHere(name) ? refusal.getMessage() + "." : null);
    }
  }

  private void start(String name, String key) {
    Instances instances = new Instances(new Table(platform));
    Wish wish = new Wish(Kinds.MOVE, name, step.order().requestedBy(), key, Json.object());
    // A move that is stuck is for a person to mend, not for a drain to push aside.
    instances
        .get(name)
        .run()
        .filter(run -> !run.kind().housekeeping())
        .ifPresent(run -> Starter.requireFree(instances.claim(name)));
    String target = choose(instances, instances.get(name).seated().region());
    new Launcher(platform, roster)
        .launch(
            wish,
            () -> {
              Standing now = instances.get(name);
              if (!now.seated().box().equals(job.box())) {
                throw Refusal.conflict("stale", name + " has left " + job.box());
              }
              return new Rules(platform, roster).move(now, target, null, job.maxPause());
            });
  }

  /** Of the boxes in the region that can take it, the one with the fewest instances. */
  private String choose(Instances instances, String region) {
    Map<String, Long> load =
        instances.all().stream()
            .collect(
                Collectors.groupingBy(
                    it -> it.move() == null ? it.placed().box() : it.move().to(),
                    Collectors.counting()));
    Table table = new Table(platform);
    return roster.all().stream()
        .filter(box -> job.to().isEmpty() || job.to().contains(box.name()))
        .filter(
            box ->
                box.state() == Box.State.ACTIVE
                    && !box.draining()
                    && box.region().equals(region)
                    && !box.name().equals(job.box()))
        .filter(box -> !Presence.isMissed(table, box, Presence.of(table, box), step.readsAsOf()))
        .map(Box::name)
        .min(Comparator.comparing(name -> load.getOrDefault(name, 0L)))
        .orElseThrow(
            () ->
                Refusal.conflict(
                    "no_target",
                    "no other box in " + region + " is active, polling and not drained"));
  }

  private boolean isHere(String name) {
    return Instances.seat(new Instances(new Table(platform)).claim(name))
        .filter(seat -> seat.box().equals(job.box()))
        .isPresent();
  }
}
