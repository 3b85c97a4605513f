package dev.baton.terraform.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.model.StateFacts;
import dev.baton.terraform.contract.model.Upload;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Folder;
import dev.baton.terraform.contract.record.Version;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reading runs and their states. */
final class ReadRoutes {
  private final Table table;
  private final Deployments runs;
  private final RunAccess access;
  private final Blobs blobs;

  private record VersionView(
      long version,
      BigInteger serial,
      int resources,
      long bytes,
      String sha256,
      Instant savedAt,
      String savedBy) {
    static VersionView of(Version it) {
      StateFacts facts = it.state().facts();
      Upload file = it.state().file();
      return new VersionView(
          it.number(),
          facts.serial(),
          facts.resources(),
          file.bytes(),
          file.sha256(),
          it.savedAt(),
          it.savedBy());
    }
  }

  ReadRoutes(Platform platform, Blobs blobs) {
    this.table = new Table(platform);
    this.runs = new Deployments(platform);
    this.access = new RunAccess(platform);
    this.blobs = blobs;
  }

  /** A state holds secrets, so reading one takes more than reading its run. */
  List<Route> routes() {
    Need read = access.need(Verb.READ);
    return List.of(
        new Route("GET", "/v1/runs", Need.ANY_TOKEN, this::list),
        new Route(
            "GET", "/v1/runs/{name}", read, it -> Response.ok(view(access.get(it, Verb.READ)))),
        new Route("GET", "/v1/runs/{name}/versions", read, this::versions),
        new Route("GET", "/v1/runs/{name}/state", access.need(Verb.RUN), this::state));
  }

  RunView view(Deployment run) {
    return RunView.during(run, runs.claim(run.name()), table);
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    String app = request.query("app").map(Names::app).orElse(null);
    if (app != null) {
      request.principal().require(Verb.READ, app);
    }
    Page<Deployment> page =
        Page.sift(
            after -> runs.list(app, after, paging.limit()),
            paging.cursor(),
            paging.limit(),
            run -> request.principal().mayRead(run.app()),
            Deployment::name);
    return Paging.reply("runs", page.items().stream().map(this::view).toList(), page.next());
  }

  private Response versions(Request request) {
    Deployment run = RunRoutes.live(access.get(request, Verb.READ));
    long below = request.number("cursor", Integer.MAX_VALUE, 2, Integer.MAX_VALUE);
    int limit = Paging.limitOf(request);
    List<Version> versions = runs.versions(run, below, limit);
    ObjectNode page = Json.object().put("backup", run.identity().backup() != null);
    page.set("versions", Json.tree(versions.stream().map(VersionView::of).toList()));
    long oldest = versions.size() < limit ? 1 : versions.get(versions.size() - 1).number();
    return Response.ok(oldest == 1 ? page : page.put("nextCursor", Long.toString(oldest)));
  }

  private Response state(Request request) {
    Deployment run = RunRoutes.live(access.get(request, Verb.RUN));
    if (request.query("version").equals(Optional.of("backup"))) {
      Upload backup = run.identity().backup();
      if (backup == null) {
        throw Refusal.unknown("unknown_version", run.name() + " was adopted without a backup");
      }
      return Response.ok(Folder.of(run.id(), run.id()).download(blobs, backup));
    }
    long latest = run.state().number();
    long number = request.number("version", latest, 1, Integer.MAX_VALUE);
    Version version =
        runs.version(run, number)
            .orElseThrow(
                () ->
                    Refusal.unknown(
                        "unknown_version",
                        number < latest
                            ? "version %d of %s has expired: see `baton run versions %s`"
                                .formatted(number, run.name(), run.name())
                            : "the versions of %s are 1 to %d".formatted(run.name(), latest)));
    return Response.ok(version.folder().download(blobs, version.state().file()));
  }
}
