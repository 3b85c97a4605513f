package dev.baton.move.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.move.contract.file.InstanceFile;
import dev.baton.move.contract.model.InstanceSpec;
import dev.baton.move.contract.order.Launcher;
import dev.baton.move.contract.order.Proposal;
import dev.baton.move.contract.order.Rules;
import dev.baton.move.contract.order.Wish;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Instances;
import dev.baton.move.contract.record.Standing;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.box.Roster;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.secrets.AppSecrets;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Turns a request about an instance into an operation. */
final class InstanceRequests {
  private static final Duration DEFAULT_PAUSE = Duration.ofSeconds(30);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
  private static final int MAX_FILE_NAME = 500;

  private final Platform platform;
  private final Instances instances;
  private final Rules rules;
  private final Launcher launcher;
  private final AppSecrets secrets;

  InstanceRequests(Platform platform, Roster roster, AppSecrets secrets) {
    this.platform = platform;
    this.instances = new Instances(new Table(platform));
    this.rules = new Rules(platform, roster);
    this.launcher = new Launcher(platform, roster);
    this.secrets = secrets;
  }

  Response create(Request request) {
    Fields fields = request.fields("file", "instance", "box", "app", "dryRun");
    InstanceSpec spec = spec(fields);
    String box = box(fields, "box");
    String app =
        Names.app(fields.text("app").or(() -> Optional.ofNullable(spec.app())).orElse("default"));
    request.principal().require(Verb.MOVE, app);
    requireName(request.principal(), spec.name());
    Wish wish = wish(Kinds.CREATE, spec.name(), request, Json.tree(List.of(spec, box, app)));
    return carryOut(
        wish,
        fields,
        () -> {
          requireName(request.principal(), spec.name());
          return withSecrets(rules.create(Order.idFor(wish.key()), spec, app, box));
        });
  }

  /** A name stays with its app after a deletion, as do its snapshots and whatever routes to it. */
  private void requireName(Principal caller, String name) {
    if (!caller.mayOnEveryApp(Verb.MOVE)) {
      instances
          .claim(name)
          .unfinished()
          .ifPresent(run -> caller.requireOnOwner(Verb.MOVE, run.pin().app()));
      instances.record(name).ifPresent(it -> caller.requireOnOwner(Verb.MOVE, it.identity().app()));
    }
  }

  Response update(Request request) {
    Fields fields = fields(request, "file", "instance");
    InstanceSpec spec = spec(fields);
    if (!spec.name().equals(request.path("name"))) {
      throw Refusal.invalid(
          "invalid_instance",
          "the file is for " + spec.name() + ", and an instance cannot be renamed");
    }
    return change(Kinds.UPDATE, request, fields, now -> withSecrets(rules.update(now, spec)));
  }

  Response delete(Request request) {
    return change(Kinds.DELETE, request, fields(request), rules::delete);
  }

  Response snapshot(Request request) {
    return change(Kinds.SNAPSHOT, request, fields(request), rules::snapshot);
  }

  Response restore(Request request) {
    Fields fields = fields(request, "snapshot");
    String id = fields.requiredText("snapshot");
    return change(Kinds.RESTORE, request, fields, now -> rules.restore(now, id));
  }

  Response move(Request request) {
    Fields fields = fields(request, "to", "region", "maxPause");
    String to = box(fields, "to");
    String region = fields.text("region").map(Names::region).orElse(null);
    Duration maxPause = maxPause(fields);
    return change(Kinds.MOVE, request, fields, now -> rules.move(now, to, region, maxPause));
  }

  Response failover(Request request) {
    Fields fields = fields(request, "to", "region", "acceptLoss", "snapshot");
    String to = box(fields, "to");
    String region = fields.text("region").map(Names::region).orElse(null);
    String snapshot = fields.text("snapshot").orElse(null);
    Duration accepted = fields.duration("acceptLoss").orElse(null);
    return change(
        Kinds.FAILOVER,
        request,
        fields,
        now -> rules.failover(now, to, region, snapshot, accepted));
  }

  static Duration maxPause(Fields fields) {
    Duration pause = fields.duration("maxPause").orElse(DEFAULT_PAUSE);
    if (pause.toMillis() < 1 || pause.compareTo(LONGEST_PAUSE) > 0) {
      throw Fields.mustBe("maxPause", "from 1ms to 1h");
    }
    return pause;
  }

  /**
   * The incarnation is among the terms, so neither a repeat nor a late request reaches a successor.
   */
  private Response change(
      OperationKind kind, Request request, Fields fields, Function<Standing, Proposal> rule) {
    String name = InstanceSpec.checkName(request.path("name"));
    Instance.Identity identity = instances.get(name).record().identity();
    request.principal().requireOnOwner(Verb.MOVE, identity.app());
    String incarnation = identity.incarnation();
    requireIncarnation(name, fields.text("incarnation").orElse(incarnation), incarnation);
    ObjectNode terms =
        fields.json().deepCopy().put("incarnation", incarnation).without(List.of("file", "dryRun"));
    return carryOut(
        wish(kind, name, request, terms),
        fields,
        () -> {
          Standing now = instances.get(name);
          requireIncarnation(name, incarnation, now.record().identity().incarnation());
          return rule.apply(now);
        });
  }

  private Response carryOut(Wish wish, Fields fields, Supplier<Proposal> rule) {
    if (fields.isDryRun()) {
      return Response.ok(
          Json.object().put("dryRun", true).put("summary", launcher.rehearse(wish, rule)));
    }
    return Response.accepted(platform, launcher.launch(wish, rule));
  }

  private Proposal withSecrets(Proposal proposal) {
    String app = proposal.job().identity().app();
    List<String> missing = secrets.missing(app, proposal.job().spec().secrets());
    if (!missing.isEmpty()) {
      String name = missing.get(0);
      throw Refusal.conflict(
          "missing_secret",
          "the secret %s is not stored: use `baton secret set %s %s --stdin`"
              .formatted(name, app, name));
    }
    return proposal;
  }

  private Wish wish(OperationKind kind, String name, Request request, JsonNode terms) {
    return new Wish(
        kind, name, request.caller(), request.idempotencyKey().orElseGet(platform::newId), terms);
  }

  private static void requireIncarnation(String name, String meant, String actual) {
    if (!meant.equals(actual)) {
      throw Refusal.conflict(
          "stale", name + " has been deleted and created again since this request was made");
    }
  }

  private static Fields fields(Request request, String... own) {
    return request.fields(
        Lists.concat(List.of(own), List.of("incarnation", "dryRun")).toArray(String[]::new));
  }

  private static InstanceSpec spec(Fields fields) {
    return InstanceFile.read(
        Names.oneLine(fields.text("file").orElse("instance"), MAX_FILE_NAME),
        fields
            .text("instance")
            .orElseThrow(() -> Fields.mustBe("instance", "the text of the file")));
  }

  private static String box(Fields fields, String field) {
    return Names.box(
        fields.text(field).orElseThrow(() -> Fields.mustBe(field, "the name of a box")));
  }
}
