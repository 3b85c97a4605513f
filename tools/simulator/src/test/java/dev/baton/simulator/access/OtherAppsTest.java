package dev.baton.simulator.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.terraform.RunWorld;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The indirect ways from the app {@code rival} to what {@code shop} has. */
class OtherAppsTest {
  private final Copy copy = new Copy();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /v1/boxes/edge/plans | {'app': 'rival', 'bundle': <bundle>}
          /v1/boxes/edge/applies | {'app': 'rival', 'bundle': <bundle>}
          /v1/instances | {'app': 'rival', 'box': 'west', 'instance': <instance>}
          /v1/instances | {'app': 'rival', 'box': 'west', 'instance': <instance>, 'dryRun': true}
          /v1/instances/ledger/moves | {'to': 'west', 'dryRun': true}
          /v1/boxes/east/drain | {'dryRun': true}
          /v1/runs/staging/adoptions | {'app': 'rival', 'recipe': <recipe>, 'state': <state>}
          /v1/runs/staging/downs | {'app': 'rival'}
          /v1/runs/staging/checks | {'app': 'rival'}
          /v1/runs/mine/confirmation | {'operation': '<adoption>'}
          /v1/runs/mine/uploads | {'operation': '<adoption>', 'parts': []}
          /v1/reaps | {'dryRun': true}
          /v1/capacity/train/release | {'dryRun': true}
          """)
  void namingOnesOwnAppOrAskingForADryRunReachesNothing(String path, String body) {
    assertForbidden(path, body);
  }

  @Test
  void nothingNewIsFiledUnderAnotherApp() {
    String instance =
        Json.write(Tenancy.INSTANCE.replace("\"ledger\"", "\"new\", \"app\": \"shop\""));
    String bundle = Json.write(Tenancy.BUNDLE.replace("basis", "new"));

    assertForbidden("/v1/instances", "{'box': 'west', 'instance': " + instance + "}");
    assertForbidden("/v1/boxes/west/applies", "{'app': 'shop', 'bundle': " + bundle + "}");
    assertForbidden("/v1/boxes/west/applies", "{'bundle': " + bundle + "}");
    assertForbidden(
        "/v1/runs/new/adoptions", "{'app': 'shop', 'recipe': <recipe>, 'state': <state>}");
    assertForbidden("/v1/runs/new/downs", "{'app': 'shop'}");
    assertForbidden("/v1/capacity", CapacityWorld.ask("new").put("app", "shop").toString());
  }

  @Test
  void aRequestForCapacityIsNotJoinedReplacedOrPreviewed() {
    var ask = CapacityWorld.ask("train").put("app", "rival");

    assertForbidden("/v1/capacity", ask.toString());
    assertForbidden("/v1/capacity", ask.put("vms", 9).toString());
    assertForbidden("/v1/capacity", ask.put("dryRun", true).toString());
  }

  @Test
  void aBundleNeitherTakesFromAnothersNorHasItAsItsSuccessor() {
    String own = Tenancy.BUNDLE.replace("basis", "own");
    String taking = own.replace("\"kind\"", "\"from\": \"basis/conf\", \"kind\"");

    assertForbidden(
        "/v1/boxes/edge/plans", "{'app': 'rival', 'bundle': " + Json.write(taking) + "}");
    assertForbidden(
        "/v1/boxes/west/proofs",
        "{'app': 'rival', 'id': 'conf', 'successor': 'basis/conf', 'successorBox': 'edge', 'bundle': %s}"
            .formatted(Json.write(own)));
  }

  @Test
  void theNameOfADeletedInstanceChangesHandsOnlyByATokenOfBothApps() {
    String body =
        "{'app': 'rival', 'box': 'west', 'instance': %s}"
            .formatted(Json.write(Tenancy.INSTANCE.replace("ledger", "archive")));

    assertForbidden("/v1/instances", body);
    assertThat(copy.call("*:move", "POST", "/v1/instances", body).status()).isEqualTo(202);
  }

  @Test
  void aStateOfAnothersLineageIsNotAdopted() {
    String body = "{'app': 'rival', 'recipe': <recipe>, 'state': <state>}";

    assertThat(copy.call("rival:run", "POST", "/v1/runs/mine/adoptions", body).code())
        .isEqualTo("adopt_refused");
    assertThat(copy.effects).isEmpty();
  }

  /** A down with no app is the same request from anyone, so only the caller tells the two apart. */
  @Test
  void anothersKeyDoesNotGiveTheirOperation() {
    try (RunWorld runs = new RunWorld(1, store -> store)) {
      Holder admin = Holder.admin(runs.world());
      Holder shop = admin.mint("shop", "shop:run");
      Holder rival = admin.mint("rival", "rival:run");
      Api.Reply first = shop.call("POST", "/v1/runs/never/downs", "", "night-1");
      runs.world().runToRest();

      Api.Reply second = rival.call("POST", "/v1/runs/never/downs", "", "night-1");

      assertThat(second.code()).isEqualTo("key_reused");
      assertThat(second.body().toString()).doesNotContain("shop");
      Api.Reply repeat = shop.call("POST", "/v1/runs/never/downs", "", "night-1");
      assertThat(repeat.id()).isEqualTo(first.id());
      assertThat(repeat.body().path("state").asText()).isEqualTo("succeeded");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"upkeep/ledger/9", "expire/staging/x/3", "lock/x/l", "<drain>/ledger"})
  void theKeysOfBatonsOwnOperationsCannotBeTaken(String key) {
    String filled = Tenancy.built().fill(key);

    assertThat(copy.call("rival:run", "POST", "/v1/runs/never/downs", "", filled).code())
        .isEqualTo("invalid_key");
    assertThat(copy.effects).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"<drain>", "<reap>", "<survey>"})
  void whatSpansAppsIsNotTheDefaultAppsThoughItIsFiledThere(String id) {
    String path = "/v1/operations/" + id;

    assertThat(copy.call("default:admin", "GET", path, "").status()).isEqualTo(403);
    assertThat(copy.call("default:admin", "POST", path + "/abort", "").status()).isEqualTo(403);
    assertThat(all("default:admin", "operations", "id")).isEmpty();
    assertThat(copy.call("*:read", "GET", path, "").body().path("app").asText())
        .isEqualTo("default");
  }

  @ParameterizedTest
  @ValueSource(strings = {"operations", "runs", "audit", "attention"})
  void aListOfAnotherAppIsRefused(String list) {
    assertThat(copy.call("rival:admin", "GET", "/v1/" + list + "?app=shop", "").status())
        .isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(strings = {"apps", "instances", "runs", "capacity", "tokens"})
  void aListIsWholeForItsOwnerAndItsCursorsNameNothingOfOthers(String list) {
    String field = list.equals("apps") ? "app" : "name";

    assertThat(all("shop:admin", list, field))
        .isNotEmpty()
        .isEqualTo(
            all("*:admin", list, field).stream()
                .filter(name -> !list.equals("tokens") || name.startsWith("shop"))
                .toList());
    assertThat(all("rival:admin", list, field)).allMatch(name -> name.startsWith("rival"));
  }

  @Test
  void theOperationsOfSeveralAppsAreListedTogetherInOrder() {
    String token =
        copy.call(
                "*:admin",
                "POST",
                "/v1/tokens",
                "{'name': 'two', 'scopes': ['shop:read', 'rival:run']}")
            .body()
            .path("token")
            .asText();
    String own = copy.call(token, "POST", "/v1/runs/never/downs", "").id();
    List<String> expected = new ArrayList<>(all("*:read", "operations", "id"));
    expected.removeAll(List.of(Tenancy.built().fill("<drain> <reap> <survey>").split(" ")));

    assertThat(all(token, "operations", "id"))
        .contains(own)
        .hasSizeGreaterThan(9)
        .isEqualTo(expected);
  }

  @Test
  void aBoxShowsEachAppItsOwn() {
    assertThat(box("shop:read", "east").path("instances").toString()).isEqualTo("[\"ledger\"]");
    assertThat(box("shop:read", "edge").at("/bundles/0/name").asText()).isEqualTo("basis");
    String move =
        copy.call("shop:move", "POST", "/v1/instances/ledger/moves", "{'to': 'west'}").id();

    assertThat(box("shop:read", "east").path("operations").toString()).contains(move);
    assertThat(box("rival:admin", "east").toString()).doesNotContain("ledger", move);
  }

  private JsonNode box(String holder, String name) {
    return copy.call(holder, "GET", "/v1/boxes/" + name, "").body();
  }

  /** One at a time, so that every cursor is seen. */
  private List<String> all(String holder, String list, String field) {
    List<String> names = new ArrayList<>();
    String cursor = "";
    do {
      JsonNode page =
          copy.call(holder, "GET", "/v1/" + list + "?limit=1&cursor=" + cursor, "").body();
      assertThat(page.has(list)).as("%s", page).isTrue();
      page.path(list).forEach(item -> names.add(item.path(field).asText()));
      cursor = page.path("nextCursor").asText();
      if (!cursor.isEmpty() && !list.equals("operations")) {
        assertThat(names).endsWith(cursor);
      }
    } while (!cursor.isEmpty());
    return names;
  }

  private void assertForbidden(String path, String body) {
    Api.Reply reply = copy.call("rival:admin", "POST", path, body);

    assertThat(reply.code()).as("%s", reply).isEqualTo("forbidden");
    assertThat(copy.effects).isEmpty();
    if (!body.contains("shop")) {
      assertThat(reply.message()).doesNotContain("shop");
    }
  }
}
