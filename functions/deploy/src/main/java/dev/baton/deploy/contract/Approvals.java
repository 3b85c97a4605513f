package dev.baton.deploy.contract;

import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Order;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which deploys need a second person: those that ask for one, and all of an app that does. */
public final class Approvals {
  private static final ItemType<AppPolicy> TYPE = new ItemType<>(AppPolicy.class, 1);
  private static final String PATH = "/v1/apps/{app}/policy";
  private static final int MAX_BODY_BYTES = 16 * 1024;

  private final Platform platform;
  private final Table table;

  /** What an app's admin demands of its deploys. */
  record AppPolicy(
      String app,
      boolean requireSecondPerson,
      @Nullable String changedBy,
      @Nullable Instant changedAt)
      implements Stored {}

  public Approvals(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  List<Route> routes() {
    return List.of(
        new Route(
            "GET", PATH, Need.pathApp(Verb.READ), it -> Response.ok(read(it.path("app")).value())),
        new Route("PUT", PATH, Need.pathApp(Verb.ADMIN), this::set, MAX_BODY_BYTES));
  }

  /** A policy binds a deploy that was waiting already, and lifting it frees none that it bound. */
  public boolean needSecondPerson(Order order) {
    return List.of(Kinds.DEPLOY, Kinds.ROLLBACK).contains(order.kind())
        && (handling(order).needsSecondPerson() || read(order.app()).value().requireSecondPerson());
  }

  /** The request as its app's policy has it carried out. */
  Spec govern(Spec asked) {
    return demandsSecondPerson(asked) ? asked.with(asked.handling().withSecondPerson()) : asked;
  }

  /**
   * Refuses to start an order that would go unapproved, or could never be approved. It takes the
   * order as it is stored, which for a repeat may be older than the policy.
   */
  void admit(Order order) {
    Spec spec = Json.read(order.input(), Spec.class);
    if (!govern(spec).equals(spec)) {
      throw Refusal.notYet("the policy of " + order.app() + " has just changed");
    }
    requireSomeoneElse(spec, order.requestedBy());
  }

  static void requireSomeoneElse(Spec spec, String requester) {
    if (spec.handling().needsSecondPerson() && Principal.isAdmin(requester)) {
      throw Refusal.conflict(
          "no_second_person",
          "this needs a second person, and every token descends from admin: ask with a token of"
              + " your own, from `baton token create NAME --scope "
              + spec.app()
              + ":deploy`");
    }
  }

  private boolean demandsSecondPerson(Spec spec) {
    return read(spec.app()).value().requireSecondPerson() && !isOneStepBack(spec);
  }

  /** The remedy for a bad release must not wait for someone to wake up. */
  private boolean isOneStepBack(Spec spec) {
    Long target = spec.handling().rollbackOf();
    Release current = FlyApp.read(table, spec.app()).release();
    if (target == null || current == null) {
      return false;
    }
    return target == current.number()
        || PastRelease.below(table, spec.app(), current.number(), 1).stream()
            .anyMatch(previous -> previous.release().number() == target);
  }

  private Response set(Request request) {
    String app = request.path("app");
    boolean wanted =
        request
            .fields("requireSecondPerson")
            .flag("requireSecondPerson")
            .orElseThrow(() -> Fields.mustBe("requireSecondPerson", "true or false"));
    AppPolicy changed = new AppPolicy(app, wanted, request.caller(), platform.now());
    return Response.ok(
        table
            .update(() -> read(app), it -> it.requireSecondPerson() == wanted ? it : changed)
            .value());
  }

  private Row<AppPolicy> read(String app) {
    return table.read(
        TYPE, new Key("policy", Names.app(app)), new AppPolicy(app, false, null, null));
  }

  private static Handling handling(Order order) {
    return Json.read(order.input(), Spec.class).handling();
  }
}
