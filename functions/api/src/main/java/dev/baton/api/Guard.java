package dev.baton.api;

import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import java.util.regex.Pattern;

/** What stands between an operator and the handler of any route. */
final class Guard {
  /** The keys of upkeeps, expiries, locks and a drain's moves. Taking one would block it. */
  private static final Pattern BATONS_OWN_KEY =
      Pattern.compile("(upkeep|expire|lock|op-[0-9a-f]{20})/.*");

  private Guard() {}

  static Response pass(Route route, Request request) {
    route.need().check(request);
    if (!request.principal().mayOnEveryApp(Verb.ADMIN)
        && BATONS_OWN_KEY
            .matcher(request.headers().getOrDefault("idempotency-key", ""))
            .matches()) {
      throw Refusal.invalid(
          "invalid_key",
          "keys that begin with upkeep/, expire/, lock/ or an operation's id and / are Baton's"
              + " own");
    }
    Response response = route.handler().apply(request);
    // Only a repeat can find another app's operation: its resource has changed hands since.
    if (response.body() instanceof OperationView operation
        && !OperationAccess.maySee(request.principal(), operation)) {
      throw Refusal.conflict("key_reused", "that key is of another app's request: use a new key");
    }
    return response;
  }
}
