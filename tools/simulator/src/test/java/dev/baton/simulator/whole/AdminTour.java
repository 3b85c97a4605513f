package dev.baton.simulator.whole;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.notify.send.Sender;
import dev.baton.simulator.Api;
import dev.baton.simulator.notify.NotifyWorld;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The part of the {@link Tour} that is about the control plane itself. */
record AdminTour(Tour tour, WholeWorld whole) {
  void take() {
    tour.get("/v1/openapi.json", "/v1/whoami");
    access();
    freezeOfAll();
    doctor();
    webhooks();
    console();
    tour.get("/v1/audit?since=7d&limit=50");
    exportAndImport();
  }

  private void access() {
    tour.ask("POST /v1/tokens", "name", "ci", "scopes", List.of("shop:deploy"), "ttl", "30d");
    tour.ask("PUT /v1/apps/shop/policy", "requireSecondPerson", true);
    tour.get("/v1/tokens", "/v1/tokens/ci", "/v1/apps/shop/policy");
    tour.ask("DELETE /v1/tokens/ci");
  }

  private void doctor() {
    tour.ask("PUT /v1/credentials/fly", "value", "FlyV1 fm2_" + Tour.CANARY.repeat(8));
    String probe = "/v1/probes/" + tour.ask("POST /v1/probes").body().path("probe").asText();
    whole.world().runFor(Duration.ofSeconds(5));
    tour.get("/v1/version", probe, probe + "/checks");
  }

  private void webhooks() {
    var added = tour.ask("POST /v1/webhooks", "url", "https://chat.example/" + Tour.CANARY);
    String hook = "/v1/webhooks/" + added.id();
    NotifyWorld notifier = new NotifyWorld(whole.world());
    notifier.answerWith(unused -> new Sender.Answered(500, null));
    tour.ask("POST " + hook + "/tests");
    notifier.pass();
    whole.world().runFor(Duration.ofSeconds(10));
    tour.get("/v1/webhooks", hook, "/v1/attention");
    tour.ask("DELETE " + hook);
  }

  private void exportAndImport() {
    String sum = "0".repeat(64);
    String halt = until("export", "exporting");
    JsonNode items = tour.ask("GET " + halt + "/items").body().path("items");
    JsonNode names = tour.ask("GET " + halt + "/secrets").body().path("names");
    JsonNode secrets = tour.ask("POST " + halt + "/secret-values", "names", names).body();
    JsonNode keys = tour.ask("GET " + halt + "/blobs").body().path("keys");
    tour.ask("POST " + halt + "/links", "keys", List.of(keys.path(0)));
    tour.ask("POST " + halt + "/exported", "checksum", sum);
    tour.get("/v1/plane");
    until("resume", "running", "discardExport", true);

    try (WholeWorld empty = WholeWorld.seeded(2)) {
      Tour there = tour.in(empty);
      AdminTour target = new AdminTour(there, empty);
      String loading = target.until("import", "importing", "checksum", sum);
      var claims =
          items.valueStream().filter(it -> it.path("partition").asText().startsWith("admission"));
      there.ask("PUT " + loading + "/items", "items", claims.limit(2).toList());
      there.ask("PUT " + loading + "/secrets", secrets);
      there.ask("POST " + loading + "/imported", "checksum", sum);
      target.until("clear", "running");
    }
  }

  /** Repeats a request until the plane is in that state, and returns the path of its halt. */
  private String until(String verb, String state, Object... fields) {
    for (int tries = 0; tries < 50; tries++) {
      JsonNode plane = tour.ask("POST /v1/plane/" + verb, fields).body();
      if (plane.path("state").asText().equals(state)) {
        return "/v1/plane/halts/" + plane.at("/halt/id").asText();
      }
      whole.world().runFor(Duration.ofSeconds(10));
    }
    throw new AssertionError("the plane was never " + state);
  }

  private void console() {
    String path = tour.ask("POST /v1/console/links").body().path("path").asText();
    String session = session("POST", path.split("=")[1]).body().path("token").asText();
    session("DELETE", session);
    tour.ask("POST /v1/apps/shop/machines");
    whole.world().runFor(Duration.ofSeconds(2));
    String id = whole.world().api().get("/v1/apps/shop/release").body().path("operation").asText();
    tour.get("/v1/apps?brief=true", "/v1/apps/shop/machines", "/v1/apps/shop/changes?from=1&to=2");
    tour.get("/v1/operations/" + id + "/steps");
  }

  private Api.Reply session(String method, String token) {
    Map<String, String> headers = Map.of("authorization", "Bearer " + token);
    return whole.world().api().call(method, "/v1/console/session", headers, "");
  }

  private void freezeOfAll() {
    tour.ask("PUT /v1/apps/*/freeze", "reason", "holidays", "until", "1h");
    tour.get("/v1/apps/*/freeze", "/v1/apps/shop", "/v1/attention?app=shop");
    tour.ask("DELETE /v1/apps/*/freeze");
  }
}
