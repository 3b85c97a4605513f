package dev.baton.notify.contract;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Scope;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Attention;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.table.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The routes of webhooks. The API sends nothing itself, so a test takes the way of every notice.
 */
public record WebhookRoutes(
    Platform platform, SecretStore secrets, Reach reach, Attention attention) {
  private static final int MAX_BODY_BYTES = 16 * 1024;

  public List<Route> routes() {
    Need some = Need.someApp(Verb.ADMIN);
    Need owner = Need.owner(Verb.ADMIN, request -> find(request).map(WebhookRoutes::owner));
    Additions additions = new Additions(platform, secrets, reach, attention);
    return List.of(
        new Route("POST", "/v1/webhooks", some, additions::answer, MAX_BODY_BYTES),
        new Route("GET", "/v1/webhooks", some, this::list),
        new Route("GET", "/v1/webhooks/{id}", owner, it -> Response.ok(view(active(it)))),
        new Route("DELETE", "/v1/webhooks/{id}", owner, this::remove, MAX_BODY_BYTES),
        new Route("POST", "/v1/webhooks/{id}/tests", owner, this::test, MAX_BODY_BYTES));
  }

  private Response list(Request request) {
    return Response.ok(
        Map.of(
            "webhooks",
            webhooks().active().stream()
                .filter(it -> request.principal().may(Verb.ADMIN, owner(it)))
                .map(this::view)
                .toList()));
  }

  /** The notifier clears the rest away a little later. Until then a repeat gets the same answer. */
  private Response remove(Request request) {
    request.fields();
    Webhook removed =
        find(request)
            .flatMap(
                found ->
                    webhooks()
                        .change(
                            found.id(), it -> it.entering(Webhook.Stage.REMOVED, platform.now())))
            .orElseThrow(() -> unknown(request));
    secrets.delete(Credential.nameOf(removed.id()));
    return Response.ok(((ObjectNode) Json.tree(WebhookView.of(removed, 0))).put("removed", true));
  }

  private Response test(Request request) {
    request.fields();
    Webhook webhook = active(request);
    String key = "test " + request.idempotencyKey().orElseGet(platform::newId);
    String message = "A test of %s, asked for by %s.".formatted(webhook.id(), request.caller());
    Concern test = Concern.of(Topic.WEBHOOK_TEST, webhook.id(), message, "baton notify list");
    String notice = webhooks().queue(webhook, key, test, platform.now());
    return new Response(
        202,
        Map.of("location", "/v1/webhooks/" + webhook.id()),
        Json.object().put("id", webhook.id()).put("notice", notice));
  }

  private WebhookView view(Webhook webhook) {
    return WebhookView.of(webhook, webhooks().pending(webhook).size());
  }

  private Webhook active(Request request) {
    return find(request).filter(Webhook::active).orElseThrow(() -> unknown(request));
  }

  private Optional<Webhook> find(Request request) {
    return id(request).flatMap(webhooks()::find).map(Row::value);
  }

  private static Optional<String> id(Request request) {
    return Optional.of(request.path("id")).filter(id -> id.matches("hook-[0-9a-f]{12}"));
  }

  private static String owner(Webhook webhook) {
    return requireNonNullElse(webhook.interest().app(), Scope.EVERY_APP);
  }

  /** What is not an id may be a piece of a URL, so it is not quoted. */
  private static Refusal unknown(Request request) {
    return Refusal.unknown(
        "unknown_webhook",
        "there is no webhook %s: see `baton notify list`"
            .formatted(id(request).orElse("of that id")));
  }

  private Webhooks webhooks() {
    return new Webhooks(platform);
  }
}
