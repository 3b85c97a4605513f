package dev.baton.simulator.whole;

import java.time.Duration;
import java.util.List;

/** The part of the {@link Tour} that is about the control plane itself. */
record AdminTour(Tour tour, WholeWorld whole) {
  void take() {
    tour.get("/v1/openapi.json", "/v1/whoami");
    access();
    freezeOfAll();
    doctor();
    tour.get("/v1/audit?since=7d&limit=50");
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

  private void freezeOfAll() {
    tour.ask("PUT /v1/apps/*/freeze", "reason", "holidays", "until", "1h");
    tour.get("/v1/apps/*/freeze", "/v1/apps/shop", "/v1/attention?app=shop");
    tour.ask("DELETE /v1/apps/*/freeze");
  }
}
