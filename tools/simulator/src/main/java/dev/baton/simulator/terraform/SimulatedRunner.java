package dev.baton.simulator.terraform;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.TransientFailure;
import dev.baton.simulator.Api;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import dev.baton.terraform.contract.model.Assignment;
import dev.baton.terraform.contract.model.Progress;
import dev.baton.terraform.contract.model.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for a runner and its Terraform, which keeps to the runner's side of the protocol. Like
 * Terraform it saves only now and then, so a kill leaves a state that lists deleted objects.
 */
public final class SimulatedRunner {
  private static final Duration DELETING = Duration.ofSeconds(4);

  private final RunWorld runs;
  private final World world;
  private final Client client;
  private @Nullable Assignment assignment;
  private @Nullable Instant endedAt;
  private boolean terminated;
  private int sequence;

  /** Unwinds a runner that has been killed, or whose job is over. */
  private static final class Gone extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  SimulatedRunner(RunWorld runs, String token) {
    this.runs = runs;
    this.world = runs.world();
    this.client = new Client(world, token, this::requireAlive);
  }

  public Optional<Assignment> assignment() {
    return Optional.ofNullable(assignment);
  }

  public Optional<Instant> endedAt() {
    return Optional.ofNullable(endedAt);
  }

  public String token() {
    return client.token();
  }

  /** SIGKILL. */
  public void kill() {
    if (endedAt == null) {
      endedAt = world.scheduler().instant();
      runs.checker().stopsWork(this);
    }
  }

  /** SIGTERM. */
  public void terminate() {
    terminated = true;
  }

  void start() {
    world.spawn("runner", this::live, this::kill);
  }

  private void live() {
    try {
      Assignment job =
          Json.read(call("POST", "begin", Map.of("runner", "process")).body(), Assignment.class);
      assignment = job;
      SimulatedState state = SimulatedState.read(Texts.get(world, job.state()));
      runs.checker().startsWork(this, state.lineage());
      Report report = terraform(job, state);
      runs.checker().stopsWork(this);
      call("PUT", "report", report);
    } catch (Gone gone) {
      world.trace().add("runner", "ends early");
    }
    kill();
  }

  private Report terraform(Assignment job, SimulatedState state) {
    JsonNode module = Texts.get(world, job.module());
    String region =
        Texts.get(world, job.variables())
            .path("region")
            .asText(job.env().getOrDefault("TF_VAR_region", runs.defaultRegion()));
    List<String> found = Lists.without(state.objects(), id -> !runs.cloud().has(id, region));
    tell("Plan: " + found.size() + " to destroy");
    if (module.path("preventDestroy").asBoolean()) {
      return new Report(Report.Result.PREVENT_DESTROY, 0, "Instance cannot be destroyed");
    }
    if (found.isEmpty() && !state.objects().isEmpty() && !job.acceptGone()) {
      return new Report(Report.Result.ALL_GONE, 0, null);
    }
    return job.destroy()
        ? destroy(state, found)
        : new Report(Report.Result.DONE, found.size(), null);
  }

  private Report destroy(SimulatedState start, List<String> found) {
    call("POST", "destroying", Map.of());
    SimulatedState state = start;
    List<String> left = new ArrayList<>(found);
    for (String object : found) {
      if (!terminated && delete(object)) {
        left.remove(object);
        if (!left.isEmpty() && (found.size() - left.size()) % runs.savesEvery() == 0) {
          state = save(state.next(left));
        }
        tell("Destroyed " + object);
      }
    }
    if (!left.equals(state.objects())) {
      save(state.next(left));
    }
    if (left.isEmpty()) {
      return new Report(Report.Result.DONE, found.size(), null);
    }
    return terminated
        ? new Report(Report.Result.INTERRUPTED, found.size(), null)
        : new Report(Report.Result.FAILED, found.size(), left.get(0) + " is in use");
  }

  /** Its provider tries again until the cloud answers. */
  private boolean delete(String object) {
    while (true) {
      world.scheduler().sleep(DELETING);
      requireAlive();
      try {
        return Outside.call(world, "delete " + object, () -> endedAt == null && deleteNow(object));
      } catch (TransientFailure e) {
        world.trace().add("runner", e.getMessage());
      }
    }
  }

  private boolean deleteNow(String object) {
    if (runs.cloud().objects().contains(object)) {
      runs.checker().deletes(requireNonNull(assignment).run(), object);
    }
    return runs.cloud().delete(object);
  }

  private SimulatedState save(SimulatedState state) {
    List<String> texts = List.of(state.text());
    Texts.put(world, call("POST", "uploads", Texts.parts(texts)), texts);
    call("PUT", "state", state.describe());
    return state;
  }

  private void tell(String line) {
    call("POST", "progress", new Progress(++sequence, List.of(line)));
  }

  private Api.Reply call(String method, String route, Object body) {
    Api.Reply reply = client.call(method, "/v1/runner/" + route, body);
    if (reply.status() == 401) {
      throw new Gone();
    }
    Violation.unless(reply.status() == 200, () -> route + " was answered " + reply.body());
    return reply;
  }

  private void requireAlive() {
    if (endedAt != null) {
      throw new Gone();
    }
  }
}
