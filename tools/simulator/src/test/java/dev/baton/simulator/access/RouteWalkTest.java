package dev.baton.simulator.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.api.Endpoint;
import dev.baton.shared.access.Verb;
import dev.baton.shared.http.Need;
import dev.baton.simulator.Api;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls every route of the API's own table with every sort of token. */
class RouteWalkTest {
  private static final List<String> INVALID =
      List.of("", "nonsense", "baton.all-admin." + "0".repeat(48), "expired", "revoked");
  private static final List<String> CONFINED = List.of("joiner", "box", "runner");

  private final Tenancy tenancy = Tenancy.built();

  static List<Endpoint> routes() {
    return new Copy().endpoints();
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aRouteLetsInOnlyThoseWithItsScopeAndWritesNothingForOthers(Endpoint route) {
    Exercise exercise =
        Exercise.of(route)
            .orElseThrow(() -> new AssertionError(route + " needs a line in Exercise.LINES"));
    boolean forOperators = route.audience() == Endpoint.Audience.OPERATOR;
    Copy copy = new Copy();

    INVALID.forEach(holder -> assertRefused(copy, holder, exercise, 401));
    CONFINED.stream()
        .filter(holder -> !exercise.scopes().contains(holder))
        .forEach(holder -> assertRefused(copy, holder, exercise, 403));
    // To an operator, the routes of boxes and runners do not exist.
    scopes()
        .filter(scope -> !forOperators || !suffices(scope, exercise))
        .forEach(scope -> assertRefused(copy, scope, exercise, forOperators ? 403 : 404));

    if (forOperators) {
      assertLetIn(copy, exercise);
    } else {
      Api.Reply reply = call(copy, exercise.scopes().get(0), exercise);
      assertThat(reply.status()).as("%s", reply).isNotIn(401, 403, 405, 500);
      assertThat(reply.code()).isNotEqualTo("unknown_route");
    }
  }

  @Test
  void everyLineIsOfARouteAndEverySortOfRouteIsInTheTable() {
    assertThat(routes())
        .map(Endpoint::toString)
        .doesNotHaveDuplicates()
        .containsAll(Exercise.listed());
    assertThat(routes()).map(Endpoint::audience).contains(Endpoint.Audience.values());
  }

  @Test
  void aNewRouteWhoseHandlerHasASayCannotGoWithoutALine() {
    for (Need need :
        List.of(Need.someApp(Verb.RUN), Need.owner(Verb.READ, it -> Optional.empty()))) {
      assertThat(Exercise.of(new Endpoint(Endpoint.Audience.OPERATOR, "GET", "/v1/new", need, 0)))
          .isEmpty();
    }
  }

  @Test
  void aWriteWouldBeNoticed() {
    Copy copy = new Copy();
    copy.call("shop:admin", "PUT", "/v1/apps/shop/secrets/KEY", "{'value': 'hush'}");
    copy.call("shop:run", "POST", "/v1/runs/staging/checks", "");
    copy.call("shop:run", "GET", "/v1/runs/staging/state", "");

    assertThat(copy.effects)
        .contains("SecretStore.put", "Store.put", "Queue.send", "Blobs.downloadUrl");
  }

  private void assertRefused(Copy copy, String holder, Exercise exercise, int status) {
    Api.Reply reply = call(copy, holder, exercise);

    assertThat(reply.status()).as("for %s: %s", holder, reply).isEqualTo(status);
    assertThat(copy.effects).as("what was done for %s", holder).isEmpty();
    if (!holder.startsWith("shop:") && !holder.startsWith("*:")) {
      assertTellsNothing(reply, exercise);
    }
  }

  private void assertLetIn(Copy copy, Exercise exercise) {
    String expected =
        exercise.outcome().isEmpty()
            ? outcome(call(new Copy(), "*:admin", exercise))
            : exercise.outcome();
    assertThat(expected).doesNotStartWith("401").doesNotStartWith("403").doesNotStartWith("5");
    for (String scope : exercise.scopes()) {
      if (scope.equals(Exercise.ANY)) {
        Api.Reply reply = call(copy, "rival:admin", exercise);
        assertThat(outcome(reply)).isEqualTo(expected);
        assertTellsNothing(reply, exercise);
        assertThat(outcome(call(copy, "shop:read", exercise))).isEqualTo(expected);
      } else {
        Api.Reply reply = call(new Copy(), scope, exercise);
        assertThat(outcome(reply)).as("for %s: %s", scope, reply).isEqualTo(expected);
        if (scope.startsWith("rival:")) {
          assertTellsNothing(reply, exercise);
        }
      }
    }
  }

  private void assertTellsNothing(Api.Reply reply, Exercise exercise) {
    // The description of the API is the same for all, and its examples have a shop of their own.
    if (!reply.body().has("openapi")) {
      String said = tenancy.fill(exercise.target() + exercise.body());
      assertThat(tenancy.privateWords())
          .filteredOn(word -> !said.contains(word))
          .allSatisfy(word -> assertThat(reply.body().toString()).doesNotContain(word));
    }
  }

  private static Stream<String> scopes() {
    return Tenancy.APPS.stream()
        .flatMap(app -> Stream.of(Verb.values()).map(verb -> app + ":" + verb.word()));
  }

  /** The manual's rule, written apart from the code that it checks. */
  private static boolean suffices(String held, Exercise exercise) {
    String[] has = held.split(":");
    return exercise.scopes().stream()
        .map(scope -> scope.split(":"))
        .anyMatch(
            needs ->
                needs[0].equals(Exercise.ANY)
                    || (List.of("*", needs[0]).contains(has[0])
                        && (List.of("admin", needs[1]).contains(has[1])
                            || needs[1].equals("read"))));
  }

  private static Api.Reply call(Copy copy, String holder, Exercise exercise) {
    return copy.call(holder, exercise.method(), exercise.target(), exercise.body());
  }

  private static String outcome(Api.Reply reply) {
    return (reply.status() + " " + reply.code()).strip();
  }
}
