package dev.baton.simulator.lasting;

import static dev.baton.simulator.lasting.Estate.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.notify.send.Sender;
import dev.baton.shared.Json;
import dev.baton.shared.state.Phase;
import dev.baton.shared.state.Run;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.box.SimulatedBox;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.notify.NotifyWorld;
import dev.baton.simulator.terraform.SimulatedApply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Brings a world to an instant that is worth keeping as a fixture. */
final class Scene {
  static final Map<String, Consumer<Scene>> ALL =
      Map.of(
          "before-commit",
          Scene::beforeCommit,
          "after-commit",
          Scene::afterCommit,
          "waiting",
          Scene::waiting,
          "administered",
          Scene::administered,
          "signed-in",
          Scene::signedIn,
          "rolling-back",
          Scene::rollingBack);

  private final Estate estate;
  private final List<BooleanSupplier> stalls = new ArrayList<>();

  /** The latest for each queue, type and subject. */
  private final Map<String, String> messages = new TreeMap<>();

  private Scene(Estate estate) {
    this.estate = estate;
    estate.world.faults().add(this::noteMessage);
  }

  /** Saves a scene, and then plays it on to learn how it ends. */
  static void write(String name, Path set) throws IOException {
    try (Estate estate = new Estate(1)) {
      Scene scene = new Scene(estate);
      ALL.get(name).accept(scene);
      estate.world.runUntil(
          name, () -> scene.stalls.stream().allMatch(BooleanSupplier::getAsBoolean));
      Fixture fixture = new Fixture(set.resolve(name));
      fixture.save(estate, scene.messages.values());
      estate.world.faults().clear();
      Files.write(fixture.dir().resolve("ending.txt"), Ending.play(estate, fixture.operations()));
    }
  }

  private void beforeCommit() {
    furnish();
    Predicate<Run> withTask = run -> !run.work().tasks().isEmpty();
    stall("capacity/train", at("queued"));
    estate.whole.capacity().request(CapacityWorld.ask("train"));
    stall("run/lab", run -> estate.whole.runs().cloud().objects().size() == 1);
    estate.down("lab");
    stall("fly/shop", at("create").and(run -> !run.work().effects().isEmpty()));
    estate.post("/v1/deploys", Ask.of("shop:b", 2).body());
    stall("bundle/edge/base", at("converge").and(withTask));
    keepReportInJournal();
    estate.post("/v1/boxes/edge/applies", Estate.bundle(2, 6));
    stall("instance/db", at("final-copy").and(withTask));
    estate.post("/v1/instances/db/moves", with("to", "west").put("maxPause", "1h"));
  }

  private void afterCommit() {
    furnish();
    CapacityWorld capacity = estate.whole.capacity();
    Api.Reply request = capacity.request(CapacityWorld.ask("train"));
    estate.world.runFor(Duration.ofMinutes(1));
    capacity.google().freeCapacity();
    estate.succeed(request);
    Predicate<Run> committed = run -> run.position().phase() == Phase.COMMITTED;
    stall("capacity/train", committed);
    capacity.release("train", "keep");
    stall("run/lab", committed);
    estate.down("lab");
    stall("fly/shop", committed);
    estate.post("/v1/deploys", Ask.of("shop:b", 2).body());
    stall("bundle/edge/base", committed);
    estate.post("/v1/boxes/edge/applies", Estate.bundle(2, 6));
    stall("instance/db", committed);
    estate.post("/v1/instances/db/moves", with("to", "west"));
  }

  /** What waits for a person or for the reaper, and the items that only some requests leave. */
  private void waiting() {
    estate.succeed(estate.post("/v1/deploys", Ask.of("shop:a", 1).toml(Ask.WITH_VOLUME).body()));
    estate.succeed(estate.post("/v1/deploys", Ask.of("shop:b", 1).toml(Ask.WITH_VOLUME).body()));
    lockedRun();
    convertedMove();
    Ask needsApproval = Ask.of("shop:a", 1).with("requireApproval", true);
    Api.Reply deploy = estate.post("/v1/deploys", needsApproval.body());
    assertThat(estate.whole.fleet().follow(deploy).path("state").asText()).isEqualTo("waiting");
    estate.post("/v1/operations/" + deploy.id() + "/explanation", Json.object());
    estate.whole.fleet().request("PUT", "/v1/apps/billing/freeze", with("reason", "year's end"));
    estate.whole.fleet().setSecret("default", "KEY", "not-a-real-secret");
    replacedRequest();
    pendingStart();
  }

  /** What looking after a control plane leaves, and what is left of an expired operation. */
  private void administered() {
    estate.adopt("lab", Json.object().put("check", false));
    estate.world.skip(Duration.ofDays(91));
    estate.world.runFor(Duration.ofMinutes(2));
    estate.succeed(estate.down("lab"));
    estate.planeUntil("export", "exporting");
    estate.planeUntil("resume", "running");
    estate.post("/v1/probes", Json.object());
    String until = estate.world.scheduler().instant().plus(Duration.ofHours(1)).toString();
    estate
        .whole
        .fleet()
        .request(
            "PUT", "/v1/apps/billing/freeze", with("reason", "year's end").put("until", until));
    undeliveredNews();
    deployForASecondPerson();
  }

  /** A link to the console, and a deploy whose timeline has the trail of its steps. */
  private void signedIn() {
    estate.post("/v1/console/links", Json.object());
    deployForASecondPerson();
  }

  /** Two rollbacks that say where groups go: one in the history, and one that is yet to plan. */
  private void rollingBack() {
    Ask spread = Ask.of("shop:a", 2).toml(Ask.WITH_WORKER).with("regions", List.of("ams", "syd"));
    estate.succeed(estate.post("/v1/deploys", spread.body()));
    estate.succeed(estate.post("/v1/deploys", Ask.of("shop:b", 1).body()));
    estate.succeed(estate.post("/v1/apps/shop/rollbacks", Json.object()));
    estate.succeed(estate.post("/v1/deploys", Ask.of("shop:b", 1).body()));
    stall("fly/shop", run -> true);
    estate.post("/v1/apps/shop/rollbacks", Json.object());
  }

  private void undeliveredNews() {
    estate.post("/v1/webhooks", with("url", "https://hooks.example.com/not-a-real-secret"));
    NotifyWorld notifier = new NotifyWorld(estate.world);
    notifier.answerWith(unused -> new Sender.Answered(503, null));
    estate.whole.deploys().deploy(Ask.of("shop:missing", 1));
    estate.world.runFor(Duration.ofSeconds(1));
    notifier.pass();
    estate.world.runFor(Duration.ofSeconds(5));
    estate.whole.deploys().deploy(Ask.of("shop:missing", 1));
  }

  private void deployForASecondPerson() {
    JsonNode scopes = with("name", "ci").set("scopes", Json.tree(List.of("shop:deploy")));
    String token = estate.post("/v1/tokens", scopes).body().path("token").asText();
    estate
        .whole
        .fleet()
        .request("PUT", "/v1/apps/shop/policy", Json.object().put("requireSecondPerson", true));
    Api.Reply deploy =
        estate
            .world
            .api()
            .call(
                "POST",
                "/v1/deploys",
                Map.of("authorization", "Bearer " + token),
                Ask.of("shop:a", 1).body().toString());
    assertThat(estate.whole.fleet().follow(deploy).path("state").asText()).isEqualTo("waiting");
  }

  private void furnish() {
    estate.addEdge();
    estate.addInstance();
    estate.adopt("lab", Json.object());
    estate.succeed(estate.post("/v1/deploys", Ask.of("shop:a", 2).body()));
    estate.succeed(estate.post("/v1/boxes/edge/applies", Estate.bundle(1, 5)));
  }

  private void lockedRun() {
    estate.adopt("lab", Json.object());
    estate.succeed(estate.down("lab"));
    estate.adopt("stage", with("place", "account").put("slot", "auto"));
    JsonNode backend = estate.get("/v1/runs/stage").body().path("backend");
    new SimulatedApply(estate.whole.runs(), backend, "earlier").start();
    estate.world.runFor(Duration.ofSeconds(20));
    estate.post(backend.path("lock").asText(), with("ID", "mine").put("Who", "dev@laptop"));
  }

  private void convertedMove() {
    estate.addInstance();
    estate.succeed(estate.post("/v1/instances/db/snapshots", Json.object()));
    SimulatedBox east = estate.boxes.remove("east");
    east.reboot(Duration.ZERO);
    east.stopAgent();
    Api.Reply move = estate.post("/v1/instances/db/moves", with("to", "west"));
    estate.whole.moves().fence(east);
    estate.whole.fleet().follow(move);
    stall("instance/db", run -> true);
    Api.Reply failover =
        estate.post("/v1/instances/db/failovers", with("to", "west").put("acceptLoss", "1d"));
    assertThat(failover.id()).isEqualTo(move.id());
  }

  private void replacedRequest() {
    estate.whole.capacity().request(CapacityWorld.ask("train"));
    estate.world.runFor(Duration.ofSeconds(30));
    estate.whole.capacity().request(CapacityWorld.ask("train"));
    stall("capacity/train", run -> true);
    assertThat(estate.post("/v1/capacity", CapacityWorld.ask("train").put("vms", 3), "more").code())
        .isEqualTo("replacing");
    estate.world.runUntil("a sweep", () -> messages.containsKey("capacity\"record\""));
  }

  private void pendingStart() {
    estate
        .world
        .faults()
        .once(call -> call.is("put claim#fly/blog/claim"), Fault.Simple.KILL_BEFORE);
    JsonNode deploy = Ask.of("shop:a", 1).with("app", "blog").body();
    var api = estate.world.spawn("api", () -> estate.post("/v1/deploys", deploy, "half"), () -> {});
    stalls.add(api::isDone);
  }

  /** The agent does the task of the step that has stalled last, and cannot report it. */
  private void keepReportInJournal() {
    BooleanSupplier stalled = stalls.get(stalls.size() - 1);
    AtomicBoolean tried = new AtomicBoolean();
    stalls.add(tried::get);
    estate
        .world
        .faults()
        .always(
            call -> {
              boolean report =
                  call.by("agent-edge") && call.is("PUT .*/report") && stalled.getAsBoolean();
              tried.compareAndSet(false, report);
              return report;
            },
            Fault.Simple.FAIL);
  }

  private static Predicate<Run> at(String step) {
    return run -> run.position().step().equals(step);
  }

  /** Once its operation is there, each worker that comes to a claim dies. */
  private void stall(String resource, Predicate<Run> there) {
    BooleanSupplier reached =
        () ->
            estate
                .world
                .claims()
                .claim(resource)
                .flatMap(it -> it.unfinished())
                .filter(there)
                .isPresent();
    stalls.add(reached);
    estate
        .world
        .faults()
        .always(
            call ->
                call.is("... claim#" + resource + "/claim")
                    && !call.by("api")
                    && !call.by("reaper")
                    && reached.getAsBoolean(),
            Fault.Simple.KILL_BEFORE);
  }

  private Optional<Fault> noteMessage(Call call) {
    if (call.port() == Call.Port.QUEUE) {
      String queue = call.what().substring("send ".length());
      JsonNode hint = Json.read(call.body(), JsonNode.class);
      messages.put(queue + hint.path("type") + hint.path("resource"), queue + "\t" + call.body());
    }
    return Optional.empty();
  }
}
