package dev.baton.terraform.contract;

import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Operation;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.model.Assignment;
import dev.baton.terraform.contract.model.Inputs;
import dev.baton.terraform.contract.model.Progress;
import dev.baton.terraform.contract.model.Recipe;
import dev.baton.terraform.contract.model.Report;
import dev.baton.terraform.contract.model.State;
import dev.baton.terraform.contract.order.Ask;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Folder;
import dev.baton.terraform.contract.record.Job;
import dev.baton.terraform.contract.record.Jobs;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** All that a job's token reaches. No route takes the name of a run or a job. */
final class RunnerRoutes {
  private static final Duration PLAN_TIMEOUT = Duration.ofHours(1);
  private static final Duration DESTROY_TIMEOUT = Duration.ofHours(6);

  private final Platform platform;
  private final Values values;
  private final Blobs blobs;
  private final Job.Brief brief;
  private final Jobs jobs;
  private final Deployments runs;

  RunnerRoutes(Platform platform, Values values, Blobs blobs, Job.Brief brief) {
    this.platform = platform;
    this.values = values;
    this.blobs = blobs;
    this.brief = brief;
    this.jobs = new Jobs(new Table(platform));
    this.runs = new Deployments(platform);
  }

  List<Route> routes() {
    return List.of(
        new Route("POST", "/v1/runner/begin", this::begin),
        new Route("POST", "/v1/runner/progress", this::progress),
        new Route("POST", "/v1/runner/uploads", this::links),
        new Route("PUT", "/v1/runner/state", this::save),
        new Route(
            "POST",
            "/v1/runner/destroying",
            unused -> change(run -> run.withTouchedBy(brief.id()))),
        new Route("PUT", "/v1/runner/report", this::report));
  }

  private Response begin(Request request) {
    String runner = request.anyFields().line("runner", 64);
    Job job = jobs.change(brief, it -> it.runner() == null ? it.begunBy(runner) : it);
    if (!runner.equals(job.runner())) {
      throw Refusal.conflict("job_taken", "another runner has begun this job");
    }
    Deployment run = runs.get(brief.run());
    Ask ask = Ask.of(operation().order());
    Deployment.Kit kit =
        ask.recipe() == null
            ? run.kit()
            : new Deployment.Kit(Folder.of(run.id(), brief.operation()), ask.recipe());
    Recipe recipe = kit.recipe();
    return Response.ok(
        new Assignment(
            run.app(),
            run.name(),
            brief.destroy(),
            brief.acceptGone(),
            kit.folder().download(blobs, recipe.module()),
            recipe.directory(),
            kit.folder().download(blobs, recipe.variables()),
            run.state().folder().download(blobs, run.state().state().file()),
            env(run, recipe, ask),
            values.secretEnv(run.app(), recipe, Refusal.Reason.CONFLICT),
            recipe.roleArn(),
            brief.destroy() ? DESTROY_TIMEOUT : PLAN_TIMEOUT));
  }

  /** The environment ranks below the file of recorded values, and above a module's defaults. */
  private static Map<String, String> env(Deployment run, Recipe recipe, Ask ask) {
    Map<String, String> vars = new TreeMap<>(ask.vars());
    Optional.ofNullable(run.identity().slot())
        .ifPresent(slot -> vars.put(Inputs.SLOT, slot.toString()));
    Optional.ofNullable(run.expiry().at())
        .ifPresent(at -> vars.put(Inputs.EXPIRES_AT, Long.toString(at.getEpochSecond())));
    recipe.inputs().recorded().forEach(vars::remove);
    Map<String, String> env = new TreeMap<>(recipe.env());
    vars.forEach((name, value) -> env.put("TF_VAR_" + name, value));
    return env;
  }

  private Response progress(Request request) {
    Fields fields = request.anyFields();
    int sequence = fields.integer("sequence").orElseThrow(() -> Fields.mustBe("sequence", "given"));
    List<String> lines =
        fields.texts("lines").stream()
            .limit(Progress.MAX_LINES)
            .map(it -> Names.oneLine(it, Progress.MAX_LINE))
            .toList();
    if (sequence > jobs.read(brief).heard() && !lines.isEmpty()) {
      new Signals(platform).tell(operation().pin(), lines);
    }
    jobs.change(brief, job -> job.heard(sequence));
    return Response.ok(Map.of());
  }

  private Response links(Request request) {
    requireDestroying();
    return Response.ok(
        folder(runs.get(brief.run())).links(blobs, Forms.parts(request.anyFields())));
  }

  private Response save(Request request) {
    State state = Forms.state(Forms.whole(request, State.class));
    return change(
        run -> {
          if (run.state().state().file().equals(state.file())) {
            return run;
          }
          Succession.require(run.facts(), state.facts(), true);
          if (folder(run).missing(blobs, List.of(state.file())) > 0) {
            throw Refusal.conflict("not_uploaded", "a part of that state has not been uploaded");
          }
          return runs.withNext(run, folder(run), state, brief.id());
        });
  }

  private Response report(Request request) {
    Report sent = Forms.whole(request, Report.class);
    if (sent.result() == null) {
      throw Fields.mustBe("result", "given");
    }
    String message =
        sent.message() == null ? null : Names.oneLine(sent.message(), Report.MAX_MESSAGE);
    Report report = new Report(sent.result(), sent.planned(), message);
    jobs.change(brief, job -> job.report() == null ? job.reported(report) : job);
    new Signals(platform).nudge(operation().pin(), "The runner has finished");
    return Response.ok(Map.of());
  }

  /**
   * The job is read after the record, so a write that the closing of the job misses cannot land.
   */
  private Response change(UnaryOperator<Deployment> change) {
    runs.change(
        brief.run(),
        run -> {
          requireDestroying();
          return change.apply(run);
        });
    return Response.ok(Map.of());
  }

  private void requireDestroying() {
    Job job = Jobs.requireOpen(jobs.read(brief));
    if (!brief.destroy() || job.runner() == null || job.report() != null) {
      throw Refusal.forbidden("only a job that is destroying may save a state");
    }
  }

  private Folder folder(Deployment run) {
    return Folder.of(run.id(), brief.id());
  }

  private Operation operation() {
    return Operation.find(new Table(platform), brief.operation()).orElseThrow().value();
  }
}
