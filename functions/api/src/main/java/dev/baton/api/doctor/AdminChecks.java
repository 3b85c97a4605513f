package dev.baton.api.doctor;

import dev.baton.notify.contract.Webhook;
import dev.baton.notify.contract.Webhooks;
import dev.baton.shared.Check;
import dev.baton.shared.Platform;
import dev.baton.shared.access.Keyring;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Scope;
import dev.baton.shared.access.Token;
import dev.baton.shared.access.Verb;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** Tokens and webhooks, which only an admin may list. */
record AdminChecks(Platform platform, Principal caller) {
  private static final Duration EXPIRY_NOTICE = Duration.ofDays(7);

  List<Check> all() {
    return List.of(check("tokens", this::tokens), check("webhooks", this::webhooks));
  }

  private Check check(String name, Supplier<Check> check) {
    return caller.may(Verb.ADMIN, Scope.EVERY_APP)
        ? Check.attempt(name, check)
        : Check.skipped(name, "checking them needs the scope *:admin");
  }

  /** A token that was made to last only days is meant to run out. */
  private Check tokens() {
    Instant now = platform.now();
    List<String> expiring =
        new Keyring(platform)
            .live().stream()
                .filter(token -> token.hasExpired(now.plus(EXPIRY_NOTICE)))
                .filter(token -> !token.hasExpired(token.createdAt().plus(EXPIRY_NOTICE)))
                .map(Token::name)
                .toList();
    return expiring.isEmpty()
        ? Check.ok("tokens", "none is about to expire")
        : Check.warning(
            "tokens",
            "expiring within 7 days: " + Check.some(expiring),
            "Give each holder a new one from `baton token create`; `baton token list` has the"
                + " times.");
  }

  private Check webhooks() {
    List<Webhook> active = new Webhooks(platform).active();
    List<String> failing =
        active.stream()
            .filter(webhook -> webhook.health().failingSince() != null)
            .map(webhook -> webhook.id() + " at " + webhook.identity().host())
            .toList();
    if (!failing.isEmpty()) {
      return Check.broken(
          "webhooks",
          "notices do not reach " + Check.some(failing),
          "`baton notify list` says why. Put the receiver right and run `baton notify test ID`, or"
              + " run `baton notify remove ID`.");
    }
    return active.isEmpty()
        ? Check.skipped("webhooks", "there are none; see `baton notify add --help`")
        : Check.ok("webhooks", "none is failing");
  }
}
