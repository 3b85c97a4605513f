package dev.baton.api.plane;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.Standstill;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.secrets.SecretStore;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * The routes of the plane as a whole. One that changes its state does a bounded part of the work
 * and answers with the state, so a client repeats it until that is what it wants.
 */
public final class PlaneRoutes {
  private final Site site;
  private final Stages stages;
  private final Exporting exporting;
  private final Importing importing;
  private final Resuming resuming;
  private final CargoRoutes cargo;

  public PlaneRoutes(
      Platform platform, Site site, SecretStore secrets, Blobs blobs, List<Contract> kinds) {
    this.site = site;
    this.stages = new Stages(platform, site);
    this.exporting = new Exporting(stages, new Standstill(platform), kinds);
    this.importing = new Importing(platform, stages, secrets, blobs);
    this.resuming = new Resuming(platform, stages);
    this.cargo = new CargoRoutes(platform, stages, secrets, blobs);
  }

  public List<Route> routes() {
    return Lists.concat(
        List.of(
            new Route("GET", "/v1/plane", Need.ANY_TOKEN, request -> Response.ok(state())),
            new Route("POST", "/v1/plane/export", this::export),
            new Route(
                "POST", "/v1/plane/halts/{halt}/exported", it -> end(it, exporting::complete)),
            new Route("POST", "/v1/plane/import", this::load),
            new Route(
                "POST", "/v1/plane/halts/{halt}/imported", it -> end(it, importing::complete)),
            new Route("POST", "/v1/plane/clear", this::clear),
            new Route("POST", "/v1/plane/resume", this::resume)),
        cargo.routes());
  }

  private Response export(Request request) {
    if (request.fields("dryRun").isDryRun()) {
      exporting.check();
    } else {
      exporting.advance(request.caller());
    }
    return Response.ok(state());
  }

  private Response load(Request request) {
    Fields fields = request.fields("checksum", "dryRun");
    if (fields.isDryRun()) {
      importing.check(fields.sha256("checksum"));
    } else {
      importing.advance(fields.sha256("checksum"), request.caller());
    }
    return Response.ok(state());
  }

  private Response end(Request request, BiConsumer<String, String> complete) {
    complete.accept(request.path("halt"), request.fields("checksum").sha256("checksum"));
    return Response.ok(state());
  }

  private Response clear(Request request) {
    if (request.fields("dryRun").isDryRun()) {
      importing.checkClear();
    } else {
      importing.clear();
    }
    return Response.ok(state());
  }

  private Response resume(Request request) {
    Fields fields = request.fields("restored", "discardExport", "dryRun");
    var word =
        new Resuming.Word(
            fields.flag("restored").orElse(false), fields.flag("discardExport").orElse(false));
    boolean raises = resuming.check(word);
    if (!fields.isDryRun()) {
      resuming.advance(word, request.caller());
    }
    return Response.ok(state().put("raises", raises));
  }

  private ObjectNode state() {
    Optional<Halt> halt = stages.current();
    ObjectNode state =
        Json.object().put("state", halt.map(it -> it.stage().json()).orElse("running"));
    halt.ifPresent(
        it ->
            state
                .putObject("halt")
                .put("id", it.id())
                .put("by", it.by())
                .put("at", it.at().toString())
                .put("message", it.message())
                .put("next", it.next()));
    return state.set("standIns", Json.tree(site.standIns()));
  }
}
