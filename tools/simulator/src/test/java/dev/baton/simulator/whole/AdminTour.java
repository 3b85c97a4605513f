package dev.baton.simulator.whole;

/** The part of the {@link Tour} that is about the control plane itself. */
record AdminTour(Tour tour, WholeWorld whole) {
  void take() {
    tour.get("/v1/openapi.json", "/v1/whoami");
  }
}
