package dev.baton.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Mailbox;
import dev.baton.shared.box.Presence;
import dev.baton.shared.box.Registrar;
import dev.baton.shared.box.Roster;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Paging;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Map;

/** The roster, as operators see and change it. */
final class BoxRoutes {

  private final Platform platform;
  private final Roster roster;
  private final Registrar registrar;
  private final Mailbox mailbox;
  private final Admissions admissions;
  private final List<Contract> kinds;

  BoxRoutes(
      Platform platform,
      Roster roster,
      Registrar registrar,
      Mailbox mailbox,
      List<Contract> kinds) {
    this.platform = platform;
    this.roster = roster;
    this.registrar = registrar;
    this.mailbox = mailbox;
    this.admissions = new Admissions(platform);
    this.kinds = kinds;
  }

  List<Route> routes() {
    return List.of(
        new Route("POST", "/v1/boxes", this::add),
        new Route("GET", "/v1/boxes", Need.ANY_TOKEN, this::list),
        new Route(
            "GET",
            "/v1/boxes/{box}",
            Need.ANY_TOKEN,
            request -> show(request, roster.get(name(request)))),
        new Route("POST", "/v1/boxes/{box}/fence", this::fence),
        new Route("DELETE", "/v1/boxes/{box}", this::remove));
  }

  private Response add(Request request) {
    Fields fields = request.fields("name", "region");
    String name = Names.box(fields.requiredText("name"));
    String region = Names.region(fields.requiredText("region"));
    roster
        .find(name)
        .filter(box -> box.state() == Box.State.ACTIVE)
        .ifPresent(box -> requireNothingBound(kinds, box, Refusal.Reason.CONFLICT));
    Registrar.Invited invited = registrar.invite(name, region);
    reopen(name);
    ObjectNode reply =
        Json.object()
            .put("name", name)
            .put("region", region)
            .put("joinToken", invited.token().bearer())
            .put("expiresAt", invited.expiresAt().toString());
    return new Response(201, Map.of("location", "/v1/boxes/" + name), reply);
  }

  private Response list(Request request) {
    Paging paging = Paging.of(request);
    Page<Box> page = roster.list(paging.cursor(), paging.limit());
    return Paging.reply(
        "boxes", page.items().stream().map(box -> view(request, box)).toList(), page.next());
  }

  private Response fence(Request request) {
    String reason = request.fields("reason").reason();
    Box box = registrar.fence(name(request), reason, request.caller());
    mailbox.nudge(box.name(), "The box " + box.name() + " was fenced by " + request.caller());
    return show(request, box);
  }

  /** The box is closed before it is judged, so that nothing can start on it in between. */
  private Response remove(Request request) {
    request.fields();
    String name = name(request);
    Box box = roster.get(name);
    if (box.state() == Box.State.REMOVED) {
      return show(request, box);
    }
    try {
      requireVacant(box);
      String why =
          "it is removed or being removed. Finish with `baton box remove %s`, or keep it with `baton box add %s --region REGION`"
              .formatted(name, name);
      admissions.freeze(Admission.ofBox(name), why, request.caller(), unused -> {});
      requireVacant(box);
      return show(request, registrar.remove(box));
    } catch (Refusal refusal) {
      reopen(name);
      throw refusal;
    }
  }

  static void requireNothingBound(List<Contract> kinds, Box box, Refusal.Reason reason) {
    List<String> bound =
        kinds.stream()
            .flatMap(kind -> kind.boundToEnrollment(box.name()).stream())
            .limit(10)
            .toList();
    if (!bound.isEmpty()) {
      throw new Refusal(
          reason,
          "box_in_use",
          "enrolling %s again would strand %s: drain it first, or fence it if it is off for good"
              .formatted(box.name(), String.join(", ", bound)));
    }
  }

  private void requireVacant(Box box) {
    List<String> operations = mailbox.runs(box.name()).stream().map(Run::id).toList();
    if (!operations.isEmpty()) {
      throw Refusal.conflict(
          "busy",
          "the box %s is party to %s: wait for it to end, or fence the box if it is off for good"
              .formatted(box.name(), String.join(", ", operations)));
    }
    List<String> tenants =
        kinds.stream().flatMap(kind -> kind.tenants(box.name()).stream()).limit(10).toList();
    // An invited box has no enrollment to fence, and no agent that could empty it.
    if (!tenants.isEmpty() && box.state() != Box.State.FENCED && box.state() != Box.State.INVITED) {
      throw Refusal.conflict(
          "box_in_use",
          "the box %s still has %s: remove or forget what is there first, or fence the box if it is off for good"
              .formatted(box.name(), String.join(", ", tenants)));
    }
  }

  private void reopen(String box) {
    admissions.unfreeze(Admission.ofBox(box), unused -> {});
  }

  private Response show(Request request, Box box) {
    Principal caller = request.principal();
    List<String> operations =
        mailbox.runs(box.name()).stream()
            .filter(run -> OperationAccess.maySee(caller, run))
            .map(Run::id)
            .toList();
    ObjectNode status = (ObjectNode) Json.tree(view(request, box));
    status.set("operations", Json.tree(operations));
    kinds.forEach(kind -> kind.describeBox(box.name(), caller, status));
    return Response.ok(status);
  }

  private BoxView view(Request request, Box box) {
    return BoxView.of(
        box, Presence.of(new Table(platform), box), platform.now(), request.principal());
  }

  private static String name(Request request) {
    return Names.box(request.path("box"));
  }
}
