package dev.baton.bundle.contract;

import dev.baton.bundle.contract.inventory.Estate;
import dev.baton.bundle.contract.inventory.Estates;
import dev.baton.bundle.contract.model.Address;
import dev.baton.bundle.contract.model.Bundle;
import dev.baton.bundle.contract.plan.Intent;
import dev.baton.bundle.contract.plan.Obstacle;
import dev.baton.bundle.contract.plan.Plan;
import dev.baton.bundle.contract.plan.Succession;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Member;
import dev.baton.shared.box.Roster;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.secrets.AppSecrets;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Operation;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.table.Documents;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a request about a bundle into an operation. */
final class Requests {
  private final Platform platform;
  private final Table table;
  private final Estates estates;
  private final Roster roster;
  private final AppSecrets secrets;

  Requests(Platform platform, Roster roster, AppSecrets secrets) {
    this.platform = platform;
    this.table = new Table(platform);
    this.estates = new Estates(table);
    this.roster = roster;
    this.secrets = secrets;
  }

  Response start(OperationKind kind, Request request) {
    BundleRequest body = BundleRequest.read(kind, request);
    requireAllowed(request.principal(), body);
    Job job = job(body);
    Order order =
        new Order(
            kind,
            body.app(),
            Kinds.resource(kind, job.box(), job.name()),
            request.caller(),
            request.idempotencyKey().orElseGet(platform::newId),
            body.fingerprint(),
            Json.tree(job),
            List.of(),
            admissions(kind, body.app(), job));
    String id =
        sameRetirement(order)
            .orElseGet(
                () ->
                    new Starter(platform)
                        .start(
                            kind.housekeeping() ? order.with(Order.Trait.ROUTINE) : order,
                            () -> admit(order, job, body.bundle()))
                        .id());
    return Response.accepted(platform, id);
  }

  /** A bundle that gives something up, or is held as a successor, is acted on like its own. */
  private void requireAllowed(Principal caller, BundleRequest body) {
    caller.require(Verb.BUNDLE, body.app());
    if (caller.mayOnEveryApp(Verb.BUNDLE)) {
      return;
    }
    Stream<String> sources =
        body.bundle().resources().stream()
            .flatMap(resource -> Stream.ofNullable(resource.from()))
            .map(Address::bundle);
    Estate estate = estates.read(body.box(), List.of());
    Stream.concat(
            Stream.concat(Stream.of(body.bundle().name()), sources).map(estate::inventory),
            Stream.ofNullable(body.retiring())
                .map(it -> estates.inventory(it.successorBox(), it.successor().bundle())))
        .flatMap(Optional::stream)
        .forEach(inventory -> caller.requireOnOwner(Verb.BUNDLE, inventory.app()));
  }

  private Job job(BundleRequest body) {
    BundleRequest.Retiring retiring = body.retiring();
    return new Job(
        member(body.box()),
        body.bundle().name(),
        Documents.nameOf(body.bundle()),
        body.file(),
        body.consent(),
        body.secrets(),
        secrets.missing(body.app(), body.secrets()),
        retiring == null
            ? null
            : new Succession(retiring.id(), retiring.successor(), member(retiring.successorBox())));
  }

  /**
   * Not refused here if the box is fenced: a repeat of an earlier request must still be answered.
   */
  private Member member(String name) {
    return new Member(
        name,
        Optional.ofNullable(roster.get(name).enrollment()).map(Box.Enrollment::id).orElse(""));
  }

  private static Stream<Member> members(Job job) {
    return Stream.concat(
            Stream.of(job.member()), Stream.ofNullable(job.succession()).map(Succession::member))
        .distinct();
  }

  /** A plan may be had in a frozen app, and names the freeze as an obstacle. */
  private static List<String> admissions(OperationKind kind, String app, Job job) {
    Stream<String> boxes = members(job).map(member -> Admission.ofBox(member.box())).distinct();
    return (kind.equals(Kinds.PLAN) ? boxes : Stream.concat(Stream.of(app), boxes)).toList();
  }

  /** Whoever runs a retirement again, after losing the first run, follows the one in progress. */
  private Optional<String> sameRetirement(Order order) {
    if (!order.kind().equals(Kinds.RETIRE)) {
      return Optional.empty();
    }
    boolean keyIsSpent =
        Operation.ofKey(table, order.key())
            .filter(row -> row.value().stage() != Operation.Stage.REFUSED)
            .isPresent();
    return Claim.read(table, order.resource())
        .value()
        .unfinished()
        .filter(run -> !keyIsSpent && run.kind().equals(Kinds.RETIRE))
        .flatMap(run -> Operation.find(table, run.id()))
        .map(Row::value)
        .filter(running -> running.order().fingerprint().equals(order.fingerprint()))
        .map(Operation::id);
  }

  /** Refuses at once what the records rule out. The steps decide again, under the claim. */
  private void admit(Order order, Job job, Bundle bundle) {
    members(job)
        .forEach(
            member -> {
              if (!roster.get(member.box()).member().equals(member)) {
                throw Refusal.notYet(member.box() + " has just enrolled");
              }
            });
    if (!order.kind().equals(Kinds.PLAN)) {
      Intent intent = job.intent(order, bundle);
      Obstacle.refuse(Plan.of(intent, estates.read(job.box(), intent.sources())).obstacles());
    }
    if (job.succession() != null && !job.isOver(estates)) {
      job.proof(estates);
    }
    new Documents(table).put(bundle);
  }
}
