package dev.baton.simulator.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Admission;
import dev.baton.simulator.Api;
import dev.baton.simulator.Chaos;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import dev.baton.standin.model.MachineView;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * One seeded story: deploys, rollbacks, approvals, aborts and freezes under mixed faults, and then
 * calm.
 */
public final class DeploySchedule {
  private static final List<String> IMAGES = List.of("shop:a", "shop:b", "shop:c", "shop:broken");
  private static final List<String> TOMLS =
      List.of(Ask.WEB, Ask.WEB, Ask.IDLING, Ask.WITH_WORKER, Ask.WITH_VOLUME);

  private final DeployWorld deploys;
  private final World world;
  private final RandomGenerator random;
  private final String toml;
  private int unanswered;
  private boolean freezing;

  private DeploySchedule(DeployWorld deploys) {
    this.deploys = deploys;
    this.world = deploys.world();
    this.random = world.random();
    this.toml = pick(TOMLS) + (random.nextInt(4) == 0 ? Ask.MIGRATION : "");
  }

  /** Plays the seed's story, and returns how each of its operations ended. */
  public static List<OperationView> play(DeployWorld deploys) {
    new DeploySchedule(deploys).play();
    Operations operations = new Operations(deploys.world().platform());
    List<OperationView> ended = operations.list(null, null, 1000).items();
    deploys.world().explained(() -> ended.forEach(it -> checkEnding(operations.get(it.id()))));
    return ended;
  }

  /** Faults may make a deploy run out of patience, but never change the verdict on its image. */
  private static void checkEnding(Operations.Snapshot snapshot) {
    OperationView view = snapshot.view();
    boolean broken = snapshot.operation().order().input().path("image").asText().endsWith("broken");
    String ending = view.error() == null ? "succeeded" : view.error().code();
    Violation.unless(
        Set.of("aborted", "deadline_passed", broken ? "unhealthy" : "succeeded").contains(ending),
        () -> view.id() + " ended as " + ending + ": " + view.error());
  }

  private void play() {
    IMAGES.forEach(
        it ->
            deploys.push(
                it, !it.endsWith("broken"), Duration.ofMillis(random.nextLong(200, 6000))));
    if (random.nextInt(4) == 0) {
      addForeignMachine();
    }
    Ask ask = ask();
    if (random.nextInt(4) > 0) {
      deploys.deploy(ask.with("image", IMAGES.get(0)));
    }
    world.faults().add(new Chaos(random));
    for (int round = random.nextInt(1, 4); round > 0; round--) {
      ask = random.nextInt(4) == 0 ? ask : ask();
      request(
          random.nextInt(5) == 0
              ? ask.with("requireApproval", true).with("approvalTimeout", "5m")
              : ask);
      disturb();
      world.runUntil("every client's answer", () -> unanswered == 0);
      world.runFor(Duration.ofSeconds(random.nextInt(5, 400)));
    }
    world.runUntil("every client's answer", () -> unanswered == 0);
    world.faults().clear();
    world.runToRest();
    JsonNode last = deploys.deploy(ask.with("image", IMAGES.get(random.nextInt(3))));
    world.explained(
        () ->
            Violation.unless(
                last.path("state").asText().equals("succeeded"),
                () -> "a calm deploy ended as " + last));
    world.runToRest();
    world.explained(deploys.checker()::checkOneGeneration);
  }

  private Ask ask() {
    return Ask.of(pick(IMAGES), random.nextInt(1, 4))
        .toml(toml)
        .with("healthTimeout", "20s")
        .with("keepOld", random.nextInt(4) == 0 ? "5m" : "0")
        .with("concurrency", random.nextInt(5) == 0 ? 1 : 200);
  }

  /** Sometimes a second copy of the request races the first, and sometimes an abort follows. */
  private void request(Ask ask) {
    String key = world.platform().newId();
    for (int copy = random.nextInt(4) == 0 ? 2 : 1; copy > 0; copy--) {
      later(
          1,
          "deploy",
          () -> deploys.request(ask, key),
          reply -> {
            if (reply.status() == 202 && ask.body().has("requireApproval")) {
              later(
                  200,
                  "approve",
                  () -> world.api().post("/v1/operations/" + reply.id() + "/approve", ""),
                  unused -> {});
            }
            if (reply.status() == 202 && random.nextInt(4) == 0) {
              later(
                  30,
                  "abort",
                  () -> world.api().post("/v1/operations/" + reply.id() + "/abort", ""),
                  unused -> {});
            }
          });
    }
  }

  private void disturb() {
    switch (random.nextInt(10)) {
      case 0, 1 -> request(ask());
      case 2 -> freezeForAWhile(Ask.APP);
      case 3 -> freezeForAWhile(Admission.EVERY_APP);
      case 4 -> deploys.push(IMAGES.get(random.nextInt(3)), true, Duration.ofSeconds(1));
      case 5 -> deploys.fly().api().shortenLists(Ask.APP, random.nextInt(1, 3), random.nextInt(2));
      case 6 -> world.scheduler().after(Duration.ofSeconds(random.nextInt(30)), this::autostopOne);
      case 7, 8 -> {
        String key = world.platform().newId();
        later(200, "rollback", () -> deploys.requestRollback("{}", key), unused -> {});
      }
      default -> {}
    }
  }

  private void freezeForAWhile(String app) {
    if (freezing) {
      return;
    }
    freezing = true;
    String path = "/v1/apps/" + app + "/freeze";
    later(
        1,
        "freeze",
        () -> world.api().call("PUT", path, Map.of(), "{\"reason\":\"drill\"}"),
        frozen -> {
          world.claims().setFrozen(app, true);
          later(
              200,
              "unfreeze",
              () -> {
                world.claims().setFrozen(app, false);
                return world.api().call("DELETE", path, Map.of(), "");
              },
              unused -> freezing = false);
        });
  }

  private void autostopOne() {
    List<MachineView> machines = deploys.machines();
    if (!machines.isEmpty()) {
      String id = pick(machines).id();
      if (deploys.fly().api().autostop(id)) {
        deploys.checker().excuse(id);
        world.trace().add("proxy", "autostopped " + id);
      }
    }
  }

  private void addForeignMachine() {
    deploys
        .fly()
        .asUser("POST", Ask.APP + "/machines", "{\"config\":{\"image\":\"shop:a\"}}", Map.of());
    deploys.machines().forEach(machine -> deploys.checker().addForeign(machine.id()));
  }

  private void later(
      int seconds, String what, Supplier<Api.Reply> request, Consumer<Api.Reply> then) {
    unanswered++;
    Duration delay = Duration.ofMillis(random.nextLong(seconds == 1 ? 60 : seconds * 1000L));
    world
        .scheduler()
        .after(
            delay,
            () ->
                world
                    .api()
                    .persist(
                        what,
                        request,
                        reply -> {
                          unanswered--;
                          Violation.unless(
                              reply.status() < 300
                                  || reply.status() == 409
                                  || reply.code().equals("unknown_release"),
                              () -> what + " got " + reply.body());
                          then.accept(reply);
                        }));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
