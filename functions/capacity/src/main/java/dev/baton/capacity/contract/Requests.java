package dev.baton.capacity.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.capacity.contract.model.Ask;
import dev.baton.capacity.contract.model.Choice;
import dev.baton.capacity.contract.model.Terms;
import dev.baton.capacity.contract.record.Capacities;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.contract.record.Successor;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.engine.AuditAhead;
import dev.baton.shared.engine.Observations;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Pin;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Answers a request for capacity: with a new operation, with the running one, or with neither. */
final class Requests {
  private static final Duration FRESH_LOOK = Duration.ofSeconds(20);

  private final Platform platform;
  private final Table table;
  private final Capacities records;
  private final Keys keys;
  private final Successors successors;
  private final Eligibility eligibility;

  Requests(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
    this.records = new Capacities(table);
    this.keys = new Keys(platform);
    this.successors = new Successors(platform);
    this.eligibility = new Eligibility(platform);
  }

  Response answer(Request request) {
    Fields fields = Forms.request(request);
    String app = Names.app(fields.text("app").orElse("default"));
    request.principal().require(Verb.CAPACITY, app);
    new Owners(platform).require(request.principal(), Forms.name(fields));
    Ask ask =
        Forms.ask(fields, records.find(Forms.name(fields)).map(it -> it.purchase().place().zone()));
    if (fields.isDryRun()) {
      return Response.ok(Map.of("summary", preview(app, ask)));
    }
    Order order = Keys.order(request, platform, Kinds.REQUEST, app, ask.name(), ask);
    // Read before the key and the claim, and written only if it has not changed since.
    Row<Envelope> slot = successors.read(ask.name());
    Successor.TYPE
        .open(slot.value())
        .filter(it -> it.operation().equals(order.operationId()))
        .ifPresent(it -> keys.join(it.order(), it.operation()));
    String id =
        keys.answered(order)
            .or(() -> keys.joined(order).map(it -> resume(it, ask)))
            .orElseGet(() -> startOrJoin(order, ask, slot));
    return Response.accepted(reply(id, ask));
  }

  /** For a key that stands for a successor which had not started. */
  private String resume(String id, Ask ask) {
    Optional<Successor> own = successors.find(ask.name()).filter(it -> it.operation().equals(id));
    if (own.isPresent()) {
      return new Replacements(platform).proceed(own.get());
    }
    Operation known = Operation.find(table, id).orElseThrow(Replacements::overtaken).value();
    return new Starter(platform).repeatOr(Replacements.overtaken(), known.order()).id();
  }

  private String startOrJoin(Order order, Ask ask, Row<Envelope> slot) {
    Starter starter = new Starter(platform);
    try {
      Successor waiting = successors.waiting(slot).orElse(null);
      Holder holder = Holder.of(table, ask.name()).orElse(null);
      eligibility.require(order.app(), ask, holder);
      if (waiting != null) {
        return meet(waiting, order, ask, slot);
      }
      if (holder != null) {
        return meet(holder, order, ask, slot);
      }
    } catch (Refusal refusal) {
      return starter.repeatOr(refusal, order).id();
    }
    Runnable precondition =
        () -> {
          if (successors.waiting(successors.read(ask.name())).isPresent()) {
            throw Refusal.notYet("another request for " + ask.name() + " has just been stored");
          }
          eligibility.require(order.app(), ask, null);
          records.list(ask.name());
        };
    try {
      return starter.start(order, precondition).id();
    } catch (Refusal refusal) {
      // A rival has just started. Sent again, this request joins or replaces it.
      throw refusal.code().equals("busy") ? Refusal.notYet(refusal.getMessage()) : refusal;
    }
  }

  private String meet(Holder holder, Order order, Ask ask, Row<Envelope> slot) {
    Ask running = holder.wanted().orElseThrow(holder::inTheWay);
    Pin pin = holder.run().pin();
    if (running.terms().equals(ask.terms())) {
      if (differs(running, ask)) {
        new Signals(platform)
            .tell(
                pin,
                List.of(
                    order.requestedBy()
                        + " asked for the same with another deadline or description. Those of the"
                        + " first request stand: release it to change them"));
      }
      return keys.join(order, pin.operation());
    }
    // Only a name that has a record can be shown and released while its successor waits.
    if (records.find(ask.name()).isEmpty()) {
      throw Refusal.notYet("%s is only just starting".formatted(pin.operation()));
    }
    return replace(running, pin.operation(), order, ask, slot);
  }

  private String meet(Successor waiting, Order order, Ask ask, Row<Envelope> slot) {
    Ask earlier = waiting.ask();
    Eligibility.requireSameOwner(waiting.order().app(), earlier, order.app(), ask);
    if (earlier.terms().equals(ask.terms()) && earlier.earlierVms() == ask.earlierVms()) {
      keys.join(order, waiting.operation());
      return new Replacements(platform).proceed(waiting);
    }
    return replace(earlier, waiting.replaces(), order, ask, slot);
  }

  /** Stores the request before anything is cancelled for it. */
  private String replace(Ask earlier, String operation, Order order, Ask ask, Row<Envelope> slot) {
    new Admissions(platform).requireOpen(order);
    if (!earlier.terms().place().equals(ask.terms().place())) {
      requireUsable(new Site(ask.terms().place(), ask.name()));
    }
    Instant now = platform.now();
    Order dated =
        new Order(
            order.kind(),
            order.app(),
            order.resource(),
            order.requestedBy(),
            order.key(),
            order.fingerprint(),
            Json.tree(ask.madeAt(now)),
            order.warnings());
    Successor successor = new Successor(dated, operation, now, null, now);
    Act act =
        new Act(
            order.requestedBy(),
            "capacity-replace",
            order.app(),
            order.resource(),
            operation,
            null,
            Map.of("successor", order.operationId(), "terms", ask.terms().toString()));
    AuditAhead entry = new AuditAhead(platform, act, order.key());
    entry.begin();
    successors.put(slot, successor);
    entry.done(Map.of());
    return new Replacements(platform).proceed(successor);
  }

  /** The operation, with a warning for this caller alone if it does not do all that was asked. */
  private OperationView reply(String id, Ask ask) {
    Operations.Snapshot found = new Operations(platform).get(id);
    Ask first = Json.read(found.operation().order().input(), Ask.class);
    if (!differs(first, ask)) {
      return found.view();
    }
    String warning =
        ("%s was already requested, so its deadline (%s after that request) and its description"
                + " stand, and those given now are ignored. To change them, release it and"
                + " request it again, which loses its place in the queue.")
            .formatted(ask.name(), Durations.format(first.giveUpAfter()));
    return found.view().warning(warning);
  }

  private static boolean differs(Ask first, Ask repeat) {
    return !first.giveUpAfter().equals(repeat.giveUpAfter())
        || !Objects.equals(first.description(), repeat.description());
  }

  /** A mistyped group must not cost a place in the queue, so the function looks at it first. */
  private void requireUsable(Site site) {
    Observations observations = new Observations(platform);
    JsonNode seen =
        observations
            .latest(site.subject())
            .filter(it -> it.at().plus(FRESH_LOOK).isAfter(platform.now()))
            .map(Observations.Observation::seen)
            .orElse(null);
    if (seen == null) {
      observations.ask(Kinds.QUEUE, site.subject());
      throw Refusal.notYet(
          "looking at " + site.place() + " before the queued request is cancelled");
    }
    if (seen.has("code")) {
      throw Refusal.conflict(
          seen.path("code").asText(),
          seen.path("message").asText() + " The earlier request is still queued.");
    }
  }

  private String preview(String app, Ask ask) {
    Holder holder = Holder.of(table, ask.name()).orElse(null);
    eligibility.require(app, ask, holder);
    Optional<Terms> queued = Optional.ofNullable(holder).flatMap(Holder::wanted).map(Ask::terms);
    Optional<Terms> granted =
        records
            .find(ask.name())
            .filter(it -> it.state() == State.GRANTED)
            .map(it -> it.purchase().terms());
    if (queued.or(() -> granted).filter(ask.terms()::equals).isPresent()) {
      return "%s has been requested already, so nothing more would be bought."
          .formatted(ask.name());
    }
    new Admissions(platform).requireOpen(app);
    String vms = ask.earlierVms() == Choice.DELETE ? "delete" : "keep";
    String first =
        granted
            .map(it -> "Would first release the grant of %s, and %s its VMs. ".formatted(it, vms))
            .or(() -> queued.map(it -> "Would first cancel the request for " + it + ". "))
            .orElse("");
    return "%sWould queue %s for %s, and give up after %s. Google was not asked."
        .formatted(first, ask.name(), ask.terms(), Durations.format(ask.giveUpAfter()));
  }
}
