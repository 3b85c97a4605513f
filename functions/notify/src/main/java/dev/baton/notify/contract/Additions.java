package dev.baton.notify.contract;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Scope;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Attention;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.secrets.SecretStore;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Adds a webhook. A repeat under the same key finishes the first request, and gets its answer. */
record Additions(Platform platform, SecretStore secrets, Reach reach, Attention attention) {
  private static final int MAX_WEBHOOKS = 50;

  /** Enough for a client's own retries. After it, nothing shows the secret again. */
  private static final Duration REPEATABLE = Duration.ofMinutes(5);

  Response answer(Request request) {
    Fields fields = request.fields("url", "app", "on", "dryRun");
    Interest interest = Interest.checked(fields.text("app").orElse(null), fields.texts("on"));
    request.principal().require(Verb.ADMIN, requireNonNullElse(interest.app(), Scope.EVERY_APP));
    String url = fields.requiredText("url");
    boolean dryRun = fields.isDryRun();
    String key = request.idempotencyKey().orElseGet(platform::newId);
    String id = "hook-" + Hashes.sha256(request.caller() + " " + key).substring(0, 12);
    Target target = Target.parse(url);
    List<String> warnings = check(target);
    requireRoomFor(id);
    if (dryRun) {
      ObjectNode plan =
          ((ObjectNode) Json.tree(interest)).put("dryRun", true).put("host", target.host());
      plan.set("types", Json.tree(interest.types()));
      return Response.ok(plan.set("warnings", Json.tree(warnings)));
    }
    ObjectNode added =
        add(
            new Webhook.Identity(id, target.host(), interest, request.caller(), platform.now()),
            url);
    added.set("warnings", Json.tree(warnings));
    return new Response(201, Map.of("location", "/v1/webhooks/" + id), added);
  }

  /** Returns warnings. This check is a courtesy: the one that counts is made at each delivery. */
  private List<String> check(Target target) {
    List<InetAddress> addresses = target.addresses(reach.resolver());
    reach
        .policy()
        .objection(target.host(), addresses)
        .ifPresent(
            why -> {
              throw Refusal.invalid("private_target", why);
            });
    return addresses.isEmpty()
        ? List.of("No address was found for " + target.host() + " just now.")
        : List.of();
  }

  private void requireRoomFor(String id) {
    List<Webhook> active = new Webhooks(platform).active();
    if (active.stream().filter(it -> !it.id().equals(id)).count() >= MAX_WEBHOOKS) {
      throw Refusal.conflict(
          "too_many", "there are " + MAX_WEBHOOKS + " webhooks already: see `baton notify list`");
    }
  }

  private ObjectNode add(Webhook.Identity wanted, String url) {
    Webhooks webhooks = new Webhooks(platform);
    Instant now = wanted.createdAt();
    List<Concern> present =
        attention.look().concerns().stream().filter(wanted.interest()::covers).toList();
    webhooks.create(
        new Webhook(wanted, Webhook.Stage.ADDING, now, Told.already(present), Health.NEW));
    if (webhooks.find(wanted.id()).filter(row -> isOpenTo(row.value(), wanted)).isEmpty()) {
      throw keyReused();
    }
    String fresh = Credential.fresh(url, platform.random()).encode();
    Credential stored =
        Credential.decode(secrets.putIfAbsent(Credential.nameOf(wanted.id()), fresh));
    if (!stored.url().equals(url)) {
      throw keyReused();
    }
    Webhook added =
        webhooks
            .change(
                wanted.id(),
                it ->
                    it.stage() == Webhook.Stage.ADDING
                        ? it.entering(Webhook.Stage.ACTIVE, now)
                        : it)
            .filter(Webhook::active)
            .orElseThrow(Additions::keyReused);
    return ((ObjectNode) Json.tree(WebhookView.of(added, 0))).put("secret", stored.secret());
  }

  /** Whether this request made it, or a recent one that asked for the same. */
  private static boolean isOpenTo(Webhook stored, Webhook.Identity wanted) {
    Webhook.Identity first = stored.identity();
    return stored.stage() != Webhook.Stage.REMOVED
        && first.host().equals(wanted.host())
        && first.interest().equals(wanted.interest())
        && wanted.createdAt().isBefore(first.createdAt().plus(REPEATABLE));
  }

  private static Refusal keyReused() {
    return Refusal.conflict(
        "key_reused", "this key has been used for a webhook before: see `baton notify list`");
  }
}
