package dev.baton.simulator.audit;

import static dev.baton.simulator.audit.Scene.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.api.ApiHandler;
import dev.baton.api.Endpoint;
import dev.baton.api.audit.Auditor;
import dev.baton.api.audit.Rules;
import dev.baton.shared.Json;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.engine.Audit;
import dev.baton.shared.engine.AuditReader;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.state.Act;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Api;
import dev.baton.simulator.Fault;
import dev.baton.simulator.World;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.terraform.SimulatedState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
  private final Scene scene = new Scene();
  private final World world = scene.world;

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void itTellsWhoAskedForADeployAndWhoSignalledIt() {
    String ann = token("ann", "shop:admin");
    world.faults().always(call -> call.is("POST .*/machines"), new Fault.Answer(500, "{}", false));
    String id = scene.awaitingApproval();
    String effect =
        scene.get("operations/" + id + "/explanation").at("/uncertain/0/effect").asText();
    as(ann, "POST", "operations/" + id + "/retry", with());
    scene.whole.deploys().follow(id);
    as(
        ann,
        "POST",
        "operations/" + id + "/resolve",
        with("effect", effect, "as", "not-applied", "reason", "looked"));
    scene.whole.deploys().follow(id);

    assertThat(scene.told("operation=" + id))
        .containsExactly("admin deploy fly/shop", "ann retry fly/shop", "ann resolve fly/shop");
    assertThat(only("action=deploy").path("state").asText()).isEqualTo("failed");
    assertThat(only("action=resolve").toString())
        .contains("\"reason\":\"looked\"", effect, "not-applied");
    assertThat(scene.get("operations/" + id + "/events").findValues("act")).isEmpty();

    world.faults().clear();
    String next = scene.awaitingApproval();
    as(ann, "POST", "operations/" + next + "/approve", with());
    assertThat(scene.told("operation=" + next))
        .containsExactly("admin deploy fly/shop", "ann approve fly/shop");
  }

  @Test
  void itTellsOfBoxesSecretsTokensAndFreezes() {
    scene.whole.moves().addBox("east", "ams", false);
    scene.make("POST boxes/east/drain", with());
    scene.make("DELETE boxes/east/drain", with());
    scene.fleet.fence("east");
    scene.make("DELETE boxes/east", with());
    scene.fleet.setSecret("shop", "KEY", "hunter2");
    scene.fleet.setSecret("shop", "KEY", "hunter3");
    String token = token("ci", "shop:deploy");
    scene.make("PUT apps/shop/policy", Json.object().put("requireSecondPerson", true));
    scene.make("DELETE tokens/ci", with());
    JsonNode frozen = scene.make("PUT apps/shop/freeze", with("reason", "sale", "until", "2h"));
    scene.make("DELETE apps/shop/freeze", with());

    assertThat(scene.told(""))
        .containsExactly(
            "admin box-add box/east",
            "admin drain drain/east",
            "admin undrain box/east",
            "admin fence box/east",
            "admin box-remove box/east",
            "admin secret-set secret/KEY",
            "admin secret-set secret/KEY",
            "admin token-create token/ci",
            "admin policy-set policy/shop",
            "admin token-revoke token/ci",
            "admin freeze app/shop",
            "admin unfreeze app/shop");
    assertThat(scene.entries("")).allMatch(it -> it.path("outcome").asText().equals("done"));
    assertThat(only("action=fence").path("reason").asText()).isEqualTo("powered off");
    assertThat(only("action=freeze").at("/details/until")).isEqualTo(frozen.at("/freeze/until"));
    assertThat(only("action=token-create").at("/details/scopes").asText()).isEqualTo("shop:deploy");
    assertThat(world.store().items().toString()).doesNotContain("hunter", token);
  }

  @Test
  void itTellsOfARunsLifeAndNamesTheReaperForItsEnd() {
    scene.adopt("lab", "5m");
    JsonNode backend = scene.get("runs/lab").path("backend");
    scene.get("runs/lab/state");
    scene.fleet.request("POST", backend.path("lock").asText(), with("ID", "L"));
    world
        .api()
        .post(backend.path("state").asText() + "?ID=L", SimulatedState.of("lab", 8, 1).text());
    world.runFor(Duration.ofSeconds(1));
    scene.make("POST runs/lab/unlock", with("id", "L"));
    scene.make("POST runs/lab/extensions", with("by", "1m"));
    world.runToRest();

    assertThat(scene.told("app=default"))
        .map(it -> it.replace(" run/lab", ""))
        .containsExactly(
            "admin run-adopt",
            "admin run-hand-over",
            "admin run-pull",
            "admin run-lock",
            "admin run-save",
            "admin run-unlock",
            "admin run-extend",
            "reaper run-down");
    assertThat(only("action=run-extend").path("details").fieldNames())
        .toIterable()
        .containsExactly("by", "expiresAt");
  }

  @Test
  void itTellsOfARequestThatIsReplacedAndReleasedBySignals() {
    CapacityWorld capacity = scene.whole.capacity();
    capacity.request(CapacityWorld.ask("train"));
    world.runFor(Duration.ofSeconds(20));
    capacity.request(CapacityWorld.ask("train").put("vms", 3));
    world.runFor(Duration.ofSeconds(20));
    capacity.follow(capacity.release("train", null));

    assertThat(scene.entries(""))
        .map(it -> it.path("action").asText())
        .containsExactly(
            "capacity-request",
            "capacity-replace",
            "abort",
            "capacity-request",
            "capacity-release");
  }

  @Test
  void whatARouteIgnoresNeitherHidesItsEntryNorShapesIt() {
    scene.adopt("lab", "1h");
    ObjectNode ignored = with("version", "7", "reason", "none").put("dryRun", true);

    assertThat(as(Api.TOKEN, "GET", "runs/lab/state?dryRun=1&version=1", ignored).status())
        .isEqualTo(200);
    as(Api.TOKEN, "PUT", "apps/shop/freeze?until=1h", with("reason", "sale"));

    assertThat(only("action=run-pull").at("/details/version").asText()).isEqualTo("1");
    assertThat(only("action=run-pull").has("reason")).isFalse();
    assertThat(only("action=freeze").has("details")).isFalse();
  }

  @Test
  void drainsAndReapsAreNotForTheReadersOfTheAppThatTheyAreFiledUnder() {
    String reader = token("reader", "default:read");
    scene.whole.moves().addBox("east", "ams", false);
    scene.make("POST boxes/east/drain", with());
    scene.make("POST reaps", with());
    String survey = scene.ask("POST capacity-surveys", with("project", "ml")).id();
    scene.ask("POST operations/" + survey + "/abort", with());

    assertThat(scene.entries(""))
        .map(it -> it.path("action").asText())
        .contains("drain", "reap", "abort");
    assertThat(as(reader, "GET", "audit", with()).body().path("entries")).isEmpty();
  }

  @Test
  void aWebhookIsToldUnderItsAppAndNeverWithItsUrl() {
    String reader = token("reader", "shop:read");
    String url = "https://hooks.example.com/services/hunter2";
    String own = scene.make("POST webhooks", with("url", url, "app", "shop")).path("id").asText();
    String shared = scene.make("POST webhooks", with("url", url + "3")).path("id").asText();
    scene.make("DELETE webhooks/" + own, with());
    scene.make("DELETE webhooks/" + shared, with());

    JsonNode seen = as(reader, "GET", "audit", with()).body();
    assertThat(seen.findValuesAsText("action")).containsExactly("webhook-remove", "webhook-add");
    assertThat(seen.toString()).contains(own, "hooks.example.com").doesNotContain(shared);
    assertThat(scene.entries("").toString()).contains(shared).doesNotContain("hunter2");
  }

  @Test
  void anActOfManyRequestsWithOneKeyIsOneEntry() {
    for (String goal : List.of("export exporting", "resume running")) {
      String[] parts = goal.split(" ");
      for (int round = 0;
          round < 30 && !scene.get("plane").path("state").asText().equals(parts[1]);
          round++) {
        world.api().call("POST", "/v1/plane/" + parts[0], Map.of("idempotency-key", parts[0]), "");
        world.runFor(Duration.ofSeconds(10));
      }
    }

    assertThat(scene.entries(""))
        .map(it -> it.path("action").asText() + " " + it.at("/details/state").asText())
        .containsExactly("export-halt exporting", "resume running");
  }

  @Test
  void badInputDryRunsAndRefusalsWriteNothing() {
    String reader = token("reader", "*:read");
    scene.make("PUT apps/shop/freeze", with("reason", "sale"));
    List<Item> before = world.store().items();

    List<Api.Reply> replies =
        List.of(
            as(Api.TOKEN, "PUT", "apps/shop/secrets/A=B", with("value", "x")),
            as(Api.TOKEN, "PUT", "apps/blog/freeze", with("reason", " ")),
            as(Api.TOKEN, "POST", "boxes/none/fence", with("reason", "off")),
            as(Api.TOKEN, "GET", "runs/none/state", with()),
            as(Api.TOKEN, "POST", "deploys", Ask.of("shop:a", 1).body()),
            as(reader, "DELETE", "apps/shop/freeze", with()),
            as(Api.TOKEN, "POST", "deploys/plan", Ask.of("shop:a", 1).body()),
            as(Api.TOKEN, "POST", "tokens", tokenBody("ci", "shop:read").put("dryRun", true)));

    assertThat(replies)
        .map(Api.Reply::status)
        .containsExactly(400, 400, 404, 404, 409, 403, 200, 200);
    assertThat(world.store().items()).isEqualTo(before);
  }

  @Test
  void whatOnlyLooksIsLeftOut() {
    scene.make("POST reaps", Json.object().put("dryRun", true));
    scene.make("POST capacity-surveys", with("project", "ml"));
    scene.make("POST reaps", with());

    assertThat(scene.told("")).containsExactly("admin reap reap");
  }

  @Test
  void aRepeatIsCountedButTheSameActAfterAnotherIsNew() {
    for (String method : List.of("PUT", "PUT", "PUT", "DELETE", "DELETE", "PUT")) {
      world.runFor(Duration.ofSeconds(1));
      as(
          Api.TOKEN,
          method,
          "apps/shop/freeze",
          method.equals("PUT") ? with("reason", "sale") : with());
    }
    world.runFor(Duration.ofMinutes(2));
    as(Api.TOKEN, "PUT", "apps/shop/freeze", with("reason", "sale"));

    assertThat(scene.entries(""))
        .map(it -> it.path("action").asText() + it.at("/repeats/count").asInt())
        .containsExactly("freeze2", "unfreeze0", "freeze0", "freeze0");
  }

  @Test
  void nothingIsDoneOrHandedOutWhileItsEntryCannotBeWritten() {
    scene.adopt("lab", "1h");
    world.faults().always(call -> call.is("put audit/.*"), Fault.Simple.FAIL);
    List<Integer> statuses = new ArrayList<>();
    world.spawn(
        "api",
        () -> {
          statuses.add(as(Api.TOKEN, "PUT", "apps/shop/secrets/KEY", with("value", "x")).status());
          statuses.add(as(Api.TOKEN, "GET", "runs/lab/state", with()).status());
        },
        () -> {});
    world.runUntil("the answers", () -> statuses.size() == 2);

    assertThat(statuses).containsOnly(503);
    assertThat(world.secrets().get("apps/shop/KEY")).isEmpty();
  }

  @Test
  void aCallerSeesOnlyTheAppsThatItMayRead() {
    String shop = token("shop-ci", "shop:read");
    for (String app : List.of("shop", "blog", "*")) {
      scene.make("PUT apps/" + app + "/freeze", with("reason", "sale"));
    }

    assertThat(as(shop, "GET", "audit", with()).body().findValuesAsText("subject"))
        .containsExactly("app/*", "app/shop");
    assertThat(as(shop, "GET", "audit?app=blog", with()).status()).isEqualTo(403);
    assertThat(as(shop, "GET", "audit?action=token-create", with()).body().path("entries"))
        .isEmpty();
    assertThat(scene.told("app=blog"))
        .containsExactly("admin freeze app/blog", "admin freeze app/*");
  }

  @Test
  void filtersNarrowItByTimeAndActor() {
    String ann = token("ann", "*:admin");
    for (String name : List.of("A", "B", "C")) {
      world.runFor(Duration.ofMinutes(10));
      as(
          name.equals("B") ? ann : Api.TOKEN,
          "PUT",
          "apps/shop/secrets/" + name,
          with("value", "x"));
    }
    String at = only("actor=ann").path("at").asText();

    assertThat(scene.told("since=15m"))
        .containsExactly("ann secret-set secret/B", "admin secret-set secret/C");
    assertThat(scene.told("until=15m&action=secret-set"))
        .containsExactly("admin secret-set secret/A");
    assertThat(scene.told("since=" + at + "&until=" + at))
        .containsExactly("ann secret-set secret/B");
    assertThat(scene.told("until=0001-01-01T00:00:00Z")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "since=yesterday,since is",
    "until=2026-13-01T00:00:00Z,until is",
    "since=1h&until=2h,after until",
    "action=A,action is",
    "operation=7,operation is",
    "actor=a%00,actor is",
    "limit=101,limit is",
    "app=A,cannot name"
  })
  void aBadFilterIsRefusedByName(String query, String message) {
    Api.Reply reply = world.api().get("/v1/audit?" + query);

    assertThat(reply.status()).isEqualTo(400);
    assertThat(reply.message()).contains(message);
  }

  @Test
  void pagesGiveEachEntryOnceAndReadABoundedNumberOfItems() {
    Instant begun = world.platform().now();
    for (int start = 0; start < 3; start++) {
      scene.make("POST reaps", with());
      world.runFor(Duration.ofSeconds(3));
    }
    for (int index = 0; index < 1200; index++) {
      Act act = Act.of(index % 400 == 0 ? "rare" : "ci", "fence", "box/b");
      new Audit(world.platform()).record(act, begun.plusMillis(index / 2 * 15), "n" + index);
    }

    List<JsonNode> all = pages("limit=97");
    assertThat(all.stream().flatMap(page -> page.findValuesAsText("id").stream()).toList())
        .hasSize(1203)
        .doesNotHaveDuplicates()
        .isSortedAccordingTo((a, b) -> b.compareTo(a));
    assertThat(pages("actor=admin").stream().mapToInt(it -> it.path("entries").size()).sum())
        .isEqualTo(3);
    assertThat(pages("actor=rare"))
        .hasSize(1200 / AuditReader.MAX_SCANNED + 1)
        .allMatch(it -> it.path("entries").size() == 1);
  }

  @Test
  void everyRouteThatCanChangeSomethingHasARuleAndEveryRuleARoute() {
    List<Endpoint> endpoints =
        new ApiHandler(world.platform(), null, world.secrets(), world.blobs())
            .endpoints().stream()
                .filter(it -> it.audience() == Endpoint.Audience.OPERATOR)
                .toList();

    assertThat(endpoints.stream().filter(it -> !it.method().equals("GET")).map(Endpoint::toString))
        .hasSizeGreaterThan(40)
        .isSubsetOf(Rules.NAMED.keySet());
    assertThat(Rules.NAMED.keySet())
        .isSubsetOf(endpoints.stream().map(Endpoint::toString).toList());
  }

  @Test
  void aRouteThatNobodyHasNamedIsAuditedWithoutItsBody() {
    Auditor auditor = new Auditor(world.platform());
    SecretStore secrets = auditor.secrets(world.secrets());
    Route route =
        new Route(
            "PUT",
            "/v1/widgets/{name}",
            request -> {
              secrets.put("widgets/a", request.body());
              return Response.ok(Map.of());
            });
    Request request =
        new Request("ann", Map.of("name", "a"), Map.of(), Map.of(), "{\"value\":\"hunter2\"}");

    auditor.audited(List.of(route)).get(0).handler().apply(request);

    assertThat(scene.told("")).containsExactly("ann put /v1/widgets/a");
    assertThat(world.store().items().toString()).doesNotContain("hunter2");
  }

  @Test
  void aRequestThatIsRefusedAfterItHasWrittenSaysSo() {
    scene.make("PUT apps/shop/freeze", with("reason", "sale"));
    world
        .faults()
        .once(
            call -> call.is("put admission/shop"),
            new Fault.Meanwhile(
                () -> new Admissions(world.platform()).freeze("shop", "again", "ann", it -> {})));

    assertThat(scene.ask("DELETE apps/shop/freeze", with()).code()).isEqualTo("frozen");
    assertThat(only("action=unfreeze").path("outcome").asText()).isEqualTo("refused");
  }

  private List<JsonNode> pages(String query) {
    List<JsonNode> pages = new ArrayList<>();
    String cursor = "";
    do {
      pages.add(scene.get("audit?" + query + "&cursor=" + cursor));
      cursor = pages.get(pages.size() - 1).path("nextCursor").asText();
    } while (!cursor.isEmpty());
    return pages;
  }

  private JsonNode only(String query) {
    assertThat(scene.entries(query)).hasSize(1);
    return scene.entries(query).get(0);
  }

  private static ObjectNode tokenBody(String name, String scope) {
    return with("name", name).set("scopes", Json.tree(List.of(scope)));
  }

  private String token(String name, String scope) {
    return scene.make("POST tokens", tokenBody(name, scope)).path("token").asText();
  }

  private Api.Reply as(String token, String method, String path, JsonNode body) {
    return world
        .api()
        .call(method, "/v1/" + path, Map.of("authorization", "Bearer " + token), body.toString());
  }
}
