package dev.baton.simulator.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.api.ApiHandler;
import dev.baton.api.Endpoint;
import dev.baton.shared.Hashes;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.deploy.DeployWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SignInTest {
  private static final String TRADE = "POST /v1/console/session";
  private static final String WHOAMI = "GET /v1/whoami";

  private final DeployWorld deploys = new DeployWorld(1);
  private final World world = deploys.world();
  private final Callers api = new Callers(world);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void aLinkOnlyBeginsOneSessionAndOnlyForTwoMinutes() {
    String link = api.link(Api.TOKEN);
    String late = api.link(Api.TOKEN);

    assertThat(api.call(link, WHOAMI).status()).isEqualTo(403);
    assertThat(api.call(link.replace("-link", "-session"), WHOAMI).status()).isEqualTo(401);
    world.skip(Duration.ofSeconds(119));
    assertThat(api.call(link, TRADE).status()).isEqualTo(201);
    assertThat(api.call(link, TRADE).status()).isEqualTo(401);
    world.skip(Duration.ofSeconds(1));
    assertThat(api.call(late, TRADE).message()).contains("expired", "baton console");
  }

  @Test
  void ofTwoBrowsersThatRaceForALinkOneGetsIn() {
    List<Integer> statuses = new ArrayList<>();
    for (int race = 1; race <= 10; race++) {
      String link = api.link(Api.TOKEN);
      for (int browser = 0; browser < 2; browser++) {
        world.spawn("api", () -> statuses.add(api.call(link, TRADE).status()), () -> {});
      }
      world.runUntil("both answers", () -> statuses.size() == 2);
      assertThat(statuses).containsExactlyInAnyOrder(201, 401);
      statuses.clear();
    }
  }

  @Test
  void aSessionEndsOnSignOutAfterTwelveHoursAndWithItsToken() {
    String left = api.session(Api.TOKEN);
    String kept = api.session(Api.TOKEN);
    String revoked = api.session(api.token("ci", "shop:read"));
    assertThat(api.call(revoked, WHOAMI).body().path("scopes").toString())
        .isEqualTo("[\"shop:read\"]");

    api.call(left, "DELETE /v1/console/session");
    api.call(Api.TOKEN, "DELETE /v1/tokens/ci");
    assertThat(api.call(left, WHOAMI).status()).isEqualTo(401);
    assertThat(api.call(revoked, WHOAMI).message()).contains("revoked");
    api.token("ci", "*:admin");
    assertThat(api.call(revoked, WHOAMI).status()).isEqualTo(401);

    world.skip(Duration.ofHours(12).minusSeconds(1));
    assertThat(api.call(kept, WHOAMI).status()).isEqualTo(200);
    world.skip(Duration.ofSeconds(1));
    assertThat(api.call(kept, WHOAMI).status()).isEqualTo(401);
  }

  @Test
  void aSessionEndsWhenTheAdminTokenIsChanged() {
    var request =
        Api.event(
            "GET", "/v1/whoami", Map.of("authorization", "Bearer " + api.session(Api.TOKEN)), "");

    assertThat(
            handler("another")
                .handleRequest(request, new Invocation(world.scheduler()))
                .getStatusCode())
        .isEqualTo(401);
  }

  @Test
  void evenAnAdminsSessionChangesOnlyWhatTheConsoleOffersAndIsHandedNothing() {
    String session = api.session(Api.TOKEN);
    List<String> routes =
        handler(Api.TOKEN).endpoints().stream()
            .filter(it -> it.audience() == Endpoint.Audience.OPERATOR)
            .map(Endpoint::toString)
            .filter(it -> !it.equals("DELETE /v1/console/session"))
            .toList();

    List<String> open =
        routes.stream()
            .filter(it -> api.call(session, it.replaceAll("\\{\\w+}", "x")).status() != 403)
            .toList();

    assertThat(open)
        .filteredOn(it -> !it.startsWith("GET"))
        .map(it -> it.substring(it.lastIndexOf('/') + 1))
        .containsExactlyInAnyOrder(
            "explanation",
            "approve",
            "retry",
            "abort",
            "machines",
            "plan",
            "rollbacks",
            "extensions");
    assertThat(open).contains("GET /v1/audit").noneMatch(it -> it.matches(".*(/state|/halts/.*)"));
  }

  @Test
  void aSessionIsTheSamePersonAsItsToken() {
    deploys.push("shop:a", true, Duration.ZERO);
    String token = api.token("ci", "shop:deploy", "shop:approve");
    String ask = Ask.of("shop:a", 1).with("requireSecondPerson", true).body().toString();
    String id = api.call(token, "POST /v1/deploys", ask).id();
    deploys.follow(id);

    assertThat(api.call(api.session(token), "POST /v1/operations/" + id + "/approve").code())
        .isEqualTo("own_request");
  }

  @Test
  void onlyHashesAreStoredAndOldOnesGo() {
    String link = api.link(Api.TOKEN);
    String session = api.session(Api.TOKEN);
    assertThat(
            world.store().items().toString()
                + world.store().items().stream().map(Item::body).toList())
        .doesNotContain(link.split("\\.")[2], session.split("\\.")[2], Api.TOKEN);

    world.skip(Duration.ofHours(14));
    api.link(Api.TOKEN);

    assertThat(world.store().list(Cargo.SIGN_INS, Store.Order.ASCENDING, null, 10)).hasSize(1);
  }

  @Test
  void aHaltedPlaneCanBeSignedInToAndLookedAtButNotChanged() {
    api.call(Api.TOKEN, "POST /v1/plane/export");
    String session = api.session(Api.TOKEN);

    assertThat(api.call(session, "GET /v1/attention").body().at("/attention/0/type").asText())
        .isEqualTo("plane.halted");
    assertThat(api.call(session, "POST /v1/apps/shop/rollbacks").code()).isEqualTo("halted");
  }

  @Test
  void aBrowsersRequestForAnotherOriginIsRefusedWhateverItsToken() {
    for (String site : List.of("cross-site", "same-site")) {
      Api.Reply reply =
          world.api().call("POST", "/v1/console/links", Map.of("sec-fetch-site", site), "");
      assertThat(reply.status()).isEqualTo(403);
    }
    assertThat(world.store().items()).isEmpty();
  }

  private ApiHandler handler(String adminToken) {
    return new ApiHandler(
        world.platform(), Hashes.sha256(adminToken), world.secrets(), world.blobs());
  }
}
