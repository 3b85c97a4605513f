package dev.baton.move.contract;

import dev.baton.move.contract.order.DrainJob;
import dev.baton.move.contract.record.Instances;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.box.Registrar;
import dev.baton.shared.box.Roster;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.EveryAppKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Table;
import java.util.List;

/** Begins and lifts the draining of a box. */
record DrainRequests(Platform platform, Roster roster, Registrar registrar, List<Contract> others) {
  private static final int DEFAULT_CONCURRENCY = 2;
  private static final int MAX_CONCURRENCY = 10;
  private static final int MAX_TARGETS = 100;
  private static final int MAX_NAMED = 10;

  Response drain(Request request) {
    Fields fields = request.fields("to", "concurrency", "maxPause", "dryRun");
    DrainJob job = job(Names.box(request.path("box")), fields);
    Runnable possible =
        () -> Lists.plus(job.to(), job.box()).forEach(box -> roster.get(box).requireActive());
    // An unknown box is refused before anything is written under its name.
    roster.get(job.box());
    if (fields.isDryRun()) {
      possible.run();
      List<String> names = new Instances(new Table(platform)).namesOn(job.box());
      String summary =
          "%s would take no more instances, and lose its %d.".formatted(job.box(), names.size());
      return Response.ok(Json.object().put("dryRun", true).put("summary", summary));
    }
    List<String> staying =
        others.stream().flatMap(kind -> kind.tenants(job.box()).stream()).limit(MAX_NAMED).toList();
    Order order =
        new Order(
            Kinds.DRAIN,
            "default",
            resource(job.box()),
            request.caller(),
            request.idempotencyKey().orElseGet(platform::newId),
            Hashes.sha256(Json.canonical(Json.tree(job))),
            Json.tree(job.leaving(staying)),
            List.of(),
            List.of(Admission.ofBox(job.box())));
    Runnable close =
        () -> {
          possible.run();
          registrar.setDraining(job.box(), true);
        };
    return Response.accepted(platform, new Starter(platform).start(order, close).id());
  }

  /** A drain in progress sees it and ends, so that what it waits for can be moved back. */
  Response undrain(Request request) {
    request.fields();
    String box = Names.box(request.path("box"));
    boolean draining = registrar.setDraining(box, false).draining();
    Run run = Claim.read(new Table(platform), resource(box)).value().run();
    if (run != null) {
      new Signals(platform).nudge(run.pin(), "Undrained by " + request.caller());
    }
    return Response.ok(Json.object().put("name", box).put("draining", draining));
  }

  private static DrainJob job(String box, Fields fields) {
    List<String> to = fields.texts("to").stream().map(Names::box).distinct().toList();
    if (to.size() > MAX_TARGETS || to.contains(box)) {
      throw Fields.mustBe("to", "at most " + MAX_TARGETS + " other boxes");
    }
    int concurrency = fields.integer("concurrency").orElse(DEFAULT_CONCURRENCY);
    if (concurrency < 1 || concurrency > MAX_CONCURRENCY) {
      throw Fields.mustBe("concurrency", "from 1 to " + MAX_CONCURRENCY);
    }
    return new DrainJob(box, to, concurrency, InstanceRequests.maxPause(fields), List.of());
  }

  private static String resource(String box) {
    return EveryAppKind.DRAIN.resource(box);
  }
}
