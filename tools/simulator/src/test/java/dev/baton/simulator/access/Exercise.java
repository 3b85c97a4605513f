package dev.baton.simulator.access;

import dev.baton.api.Endpoint;
import dev.baton.shared.access.Verb;
import dev.baton.shared.http.Need;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A request to one route, about what {@code shop} has in the {@link Tenancy}.
 *
 * @param scopes those of which any one is enough, or {@link #ANY}, or a sort of token
 * @param outcome the status that a caller who is let in gets, with the code of an error; empty if
 *     it is only known to be what an admin gets
 */
record Exercise(String method, String target, List<String> scopes, String outcome, String body) {
  /** Every token gets in, and is shown only its own. */
  static final String ANY = "any";

  /**
   * Route, scopes, outcome and body. A line states the scope a second time, apart from the route's
   * own declaration, and so is needed wherever a handler or a record has a say in it.
   */
  private static final String LINES =
      """
      GET /v1/whoami | any | 200
      POST /v1/tokens | shop:admin | 201 | {'name': 'ci', 'scopes': ['shop:deploy']}
      GET /v1/tokens | shop:admin rival:admin default:admin | 200
      GET /v1/tokens/{name} | shop:admin | 200
      DELETE /v1/tokens/{name} | shop:admin | 200
      POST /v1/webhooks | shop:admin | 201 | {'app': 'shop', 'url': 'https://hooks.example/y'}
      GET /v1/webhooks | shop:admin rival:admin default:admin | 200
      GET /v1/webhooks/{id} | shop:admin | 200
      DELETE /v1/webhooks/{id} | shop:admin | 200
      POST /v1/webhooks/{id}/tests | shop:admin | 202
      POST /v1/console/links | any | 201
      POST /v1/console/session | any | 409 wrong_token
      DELETE /v1/console/session | any | 409 wrong_token
      GET /v1/apps/{app} | shop:read | 200
      PUT /v1/apps/{app}/policy | shop:admin | 200 | {'requireSecondPerson': true}
      PUT /v1/apps/{app}/freeze | shop:admin | 200 | {'reason': 'why'}
      DELETE /v1/apps/{app}/freeze | shop:admin | 200
      PUT /v1/apps/{app}/secrets/{name} | shop:admin | 200 | {'value': 'hush'}
      GET /v1/operations/{id} | shop:read | 200
      GET /v1/operations/{id}/steps | shop:read | 200
      GET /v1/operations/{id}/events | shop:read | 200
      GET /v1/operations/{id}/explanation | shop:read | 200
      POST /v1/operations/{id}/explanation | shop:read | 202
      POST /v1/operations/{id}/abort | shop:deploy shop:approve | 202
      POST /v1/operations/{id}/retry | shop:deploy | 202
      POST /v1/operations/{id}/approve | shop:approve | 202
      POST /v1/operations/{id}/resolve | shop:admin | 404 unknown_effect | {'effect': 'e', 'as': 'applied', 'reason': 'why'}
      POST /v1/deploys | shop:deploy | 409 busy | <ask>
      POST /v1/deploys/plan | shop:deploy | 200 | <ask>
      POST /v1/apps/{app}/rollbacks | shop:deploy | 429 busy | {'to': 2}
      POST /v1/apps/{app}/rollbacks/plan | shop:deploy | 200
      POST /v1/apps/{app}/observation | shop:deploy | 202
      POST /v1/boxes | *:admin | 201 | {'name': 'south', 'region': 'ams'}
      GET /v1/boxes/{box} | any | 200
      POST /v1/boxes/{box}/fence | *:admin | 200 | {'reason': 'why'}
      DELETE /v1/boxes/{box} | *:admin | 409 box_in_use
      POST /v1/boxes/{box}/drain | *:move | 202
      DELETE /v1/boxes/{box}/drain | *:move | 200
      POST /v1/boxes/{box}/plans | shop:bundle | 202 | {'app': 'shop', 'bundle': <bundle>}
      POST /v1/boxes/{box}/applies | shop:bundle | 202 | {'app': 'shop', 'bundle': <bundle>}
      POST /v1/boxes/{box}/proofs | shop:bundle | 409 unfit_successor | {'app': 'shop', 'bundle': <bundle>, 'id': 'old', 'successor': 'basis/conf'}
      POST /v1/boxes/{box}/retirements | shop:bundle | 409 unfit_successor | {'app': 'shop', 'bundle': <bundle>, 'id': 'old', 'successor': 'basis/conf'}
      GET /v1/boxes/{box}/bundles/{bundle} | shop:read | 200
      GET /v1/plans/{id} | shop:read | 200
      POST /v1/instances | shop:move | 409 exists | {'app': 'shop', 'box': 'west', 'instance': <instance>}
      GET /v1/instances/{name} | shop:read | 200
      PUT /v1/instances/{name} | shop:move | 202 | {'instance': <instance>}
      DELETE /v1/instances/{name} | shop:move | 202
      GET /v1/instances/{name}/snapshots | shop:read | 200
      POST /v1/instances/{name}/snapshots | shop:move | 202
      POST /v1/instances/{name}/restores | shop:move | 202 | {'snapshot': '<snapshot>'}
      POST /v1/instances/{name}/moves | shop:move | 202 | {'to': 'west'}
      POST /v1/instances/{name}/failovers | shop:move | 409 not_fenced | {'to': 'west'}
      GET /v1/runs/{name} | shop:read | 200
      GET /v1/runs/{name}/versions | shop:read | 200
      GET /v1/runs/{name}/state | shop:run | 200
      POST /v1/runs/{name}/adoptions | shop:run | 409 adopt_refused | {'app': 'shop', 'recipe': <recipe>, 'state': <state>}
      POST /v1/runs/{name}/updates | shop:run | 202 | {'recipe': <recipe>}
      POST /v1/runs/{name}/pushes | shop:run | 202 | {'state': <state>}
      POST /v1/runs/{name}/uploads | shop:run | 409 not_uploading | {'operation': '<adoption>', 'parts': []}
      POST /v1/runs/{name}/confirmation | shop:run | 202 | {'operation': '<adoption>'}
      POST /v1/runs/{name}/checks | shop:run | 202
      POST /v1/runs/{name}/downs | shop:run | 202
      POST /v1/runs/{name}/extensions | shop:run | 200 | {'by': '1h'}
      POST /v1/runs/{name}/unlock | shop:run | 409 not_locked | {'id': 'l'}
      GET /v1/runs/{name}/backends/{id}/state | shop:run | 200
      POST /v1/runs/{name}/backends/{id}/state | shop:run | 200 | <stateText>
      POST /v1/runs/{name}/backends/{id}/lock | shop:run | 200 | {'ID': 'l'}
      DELETE /v1/runs/{name}/backends/{id}/lock | shop:run | 200 | {'ID': 'l'}
      POST /v1/reaps | *:run | 202
      POST /v1/capacity | shop:capacity | 202 | <capacity>
      GET /v1/capacity/{name} | shop:read | 200
      POST /v1/capacity/{name}/release | shop:capacity | 202
      POST /v1/capacity-surveys | *:capacity | 202 | {'project': 'ml'}
      """;

  /** What a parameter stands for, by the segment before it. */
  private static final Map<String, String> PARAMETERS =
      Map.ofEntries(
          Map.entry("apps", "shop"),
          Map.entry("backends", "<adoption>"),
          Map.entry("boxes", "edge"),
          Map.entry("bundles", "basis"),
          Map.entry("capacity", "train"),
          Map.entry("instances", "ledger"),
          Map.entry("operations", "<deploy>"),
          Map.entry("plans", "<plan>"),
          Map.entry("runs", "staging"),
          Map.entry("secrets", "KEY"),
          Map.entry("tokens", "shop-read"),
          Map.entry("webhooks", "<webhook>"));

  static List<String> listed() {
    return lines().stream().map(line -> line[0]).toList();
  }

  /** Empty if the route has no line, and its declaration does not tell all. */
  static Optional<Exercise> of(Endpoint route) {
    String target = target(route.path());
    for (String[] line : lines()) {
      if (line[0].equals(route.toString())) {
        List<String> scopes = List.of(line[1].split(" "));
        return Optional.of(
            new Exercise(route.method(), target, scopes, line[2], line.length > 3 ? line[3] : ""));
      }
    }
    return declared(route)
        .map(
            it ->
                new Exercise(route.method(), target, List.of(it), it.equals(ANY) ? "200" : "", ""));
  }

  private static Optional<String> declared(Endpoint route) {
    Need need = route.need();
    if (need == null) {
      return Optional.of(route.audience().name().toLowerCase(Locale.ROOT));
    }
    if (need instanceof Need.EveryApp || need instanceof Need.PathApp) {
      return Optional.of(need.describe().replace("{app}", "shop"));
    }
    boolean listing =
        need.equals(Need.someApp(Verb.READ))
            && route.method().equals("GET")
            && !route.path().contains("{");
    return Optional.of(ANY).filter(unused -> listing);
  }

  private static String target(String path) {
    String[] segments = path.split("/");
    for (int i = 1; i < segments.length; i++) {
      if (segments[i].startsWith("{")) {
        segments[i] = PARAMETERS.getOrDefault(segments[i - 1], "x");
      }
    }
    return String.join("/", segments);
  }

  private static List<String[]> lines() {
    return LINES.lines().map(line -> line.split(" \\| ")).toList();
  }
}
