package dev.baton.terraform.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.http.Consequences;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.AppSecrets;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Job;
import dev.baton.terraform.contract.record.Jobs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The routes of runs, of their backend and of their runners. */
public record TerraformContract(Platform platform, AppSecrets secrets, Blobs blobs)
    implements Contract {
  private static final int MAX_DESCRIBED = 100;

  @Override
  public String queue() {
    return Kinds.QUEUE;
  }

  @Override
  public Verb verb() {
    return Verb.RUN;
  }

  @Override
  public Optional<Watch> watch() {
    return Optional.of(new TerraformWatch(platform));
  }

  @Override
  public Map<OperationKind, Consequences> consequences() {
    return Map.of(
        Kinds.ADOPT,
        Consequences.USUAL.withApproval(
            "Baton takes its copy of the state for the only one, and destroys the run when it"
                + " expires. A folder that still has the state must not use it again."),
        Kinds.DOWN,
        Consequences.USUAL
            .withAbort(
                "Terraform is stopped. What it has destroyed is gone, and the rest goes on"
                    + " billing.")
            .withApproval(
                "The state is deleted. If its objects do exist, they go on billing, and Baton can"
                    + " no longer destroy them."),
        Kinds.LOCK,
        Consequences.USUAL
            .withAbort(
                "The lock is broken. A Terraform that is still at work can no longer save its"
                    + " state.")
            .withoutRetry());
  }

  @Override
  public List<Route> routes() {
    Values values = new Values(secrets);
    return Stream.of(
            new ReadRoutes(platform, blobs).routes(),
            new AdoptionRoutes(platform, values, blobs).routes(),
            new RunRoutes(platform, values).routes(),
            new BackendState(platform, blobs).routes(),
            new BackendLock(platform).routes())
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Optional<List<Route>> routesOfToken(String token) {
    return new Jobs(new Table(platform))
        .ofToken(token)
        .map(job -> new RunnerRoutes(platform, new Values(secrets), blobs, job.brief()).routes());
  }

  @Override
  public List<Route> routesOfAnyToken() {
    Job.Brief nothing = new Job.Brief("", "", "", false, false, "");
    return new RunnerRoutes(platform, new Values(secrets), blobs, nothing).routes();
  }

  @Override
  public Optional<String> tieToPlane(Run run) {
    if (!run.kind().queue().equals(Kinds.QUEUE)) {
      return Optional.empty();
    }
    String name = run.pin().resource().replaceFirst("^run/", "");
    if (run.kind().equals(Kinds.LOCK)) {
      return Optional.of(
          "somebody's Terraform holds the lock of %s (see `baton run show %s`)"
              .formatted(name, name));
    }
    if (List.of(Kinds.UPLOAD_STEP, Kinds.HAND_OVER_STEP).contains(run.position().step())) {
      return Optional.of(
          "%s is taking files from a folder for %s (finish it, or `baton op abort %s`)"
              .formatted(run.id(), name, run.id()));
    }
    return Optional.ofNullable(run.work().checkpoint())
        .filter(notes -> notes.hasNonNull("watch"))
        .map(unused -> "a runner is at work on %s (`baton op wait %s`)".formatted(name, run.id()));
  }

  @Override
  public void describe(String app, ObjectNode status) {
    Deployments runs = new Deployments(platform);
    ReadRoutes reader = new ReadRoutes(platform, blobs);
    List<String> names = runs.liveNames(app);
    names.stream()
        .limit(MAX_DESCRIBED)
        .flatMap(name -> runs.find(name).stream())
        .filter(run -> run.status().isLive() && run.app().equals(app))
        .map(run -> (ObjectNode) Json.tree(reader.view(run)))
        .forEach(
            view ->
                status
                    .withArrayProperty("runs")
                    .add(view.retain("name", "status", "expiresAt", "next")));
    if (names.size() > MAX_DESCRIBED) {
      status.put("moreRuns", names.size() - MAX_DESCRIBED);
    }
  }
}
