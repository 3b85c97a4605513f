package dev.baton.costs;

import static java.util.Objects.requireNonNull;

import dev.baton.benchmark.suite.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the same work at a usual size and at ten times that. */
public final class GrowthBenchmark {
  private static final int FACTOR = 10;

  private final MeteredPlane plane;
  private final Team team;
  private final Map<String, Double> figures = new LinkedHashMap<>();

  private interface Scenario {
    void measure(GrowthBenchmark benchmark, int size);
  }

  private GrowthBenchmark(MeteredPlane plane) {
    this.plane = plane;
    this.team = new Team(plane.whole());
  }

  /** Takes the launcher, which is beside the template. */
  public static void main(String[] args) throws IOException {
    Template template = Template.read(Path.of(args[0]).resolveSibling("template.yaml"));
    Table table = new Table("What grows | Figure | Usual | Ten times | Ratio");
    compare(template, table, "Deploys at once", 20, GrowthBenchmark::atOnce);
    compare(template, table, "Deploys in the history", 20, GrowthBenchmark::history);
    compare(template, table, "Machines in an app", 3, GrowthBenchmark::machines);
    compare(template, table, "Machines in an app", 20, GrowthBenchmark::machines);
    compare(template, table, "Boxes", 5, GrowthBenchmark::boxes);
    table.print();
  }

  private static void compare(
      Template template, Table table, String what, int size, Scenario scenario) {
    Map<String, Double> usual = measure(template, scenario, size);
    Map<String, Double> large = measure(template, scenario, size * FACTOR);
    String label = "%s, %d to %d".formatted(what, size, size * FACTOR);
    for (var figure : usual.entrySet()) {
      double grown = requireNonNull(large.get(figure.getKey()));
      table.row(
          "%s | %s | %,.0f | %,.0f | %.1f",
          label, figure.getKey(), figure.getValue(), grown, grown / figure.getValue());
      label = "";
    }
  }

  private static Map<String, Double> measure(Template template, Scenario scenario, int size) {
    try (MeteredPlane plane = new MeteredPlane(template)) {
      GrowthBenchmark benchmark = new GrowthBenchmark(plane);
      scenario.measure(benchmark, size);
      return benchmark.figures;
    }
  }

  private void atOnce(int apps) {
    Cost cost =
        plane.costOf(
            () -> {
              plane.runScheduledAfter(Duration.ofSeconds(10));
              team.deploy(apps, 3);
            });
    noteDeploy(cost.total().times(1.0 / apps));
    figures.put("A sweep among them, ms", longest(cost.invocations(), "reaper"));
    figures.put("A pass of notify among them, ms", longest(cost.invocations(), "notify"));
    noteRest();
    noteStatus();
  }

  private void history(int deploys) {
    for (int deploy = 0; deploy < deploys; deploy++) {
      team.deploy(1, 1);
    }
    noteDeploy(plane.costOf(() -> team.deploy(1, 1)).total());
    noteRest();
    noteStatus();
    noteReads("Read units for the latest 20 operations", "/v1/operations?limit=20");
    noteReads("Read units for the latest 20 audit entries", "/v1/audit?limit=20");
  }

  private void machines(int machines) {
    team.deploy(1, machines);
    Usage deploy = plane.costOf(() -> team.deploy(1, machines)).total();
    figures.put("Steps of a deploy", deploy.get(Unit.STEP));
    noteDeploy(deploy);
    figures.put("Its price, in millionths of a USD", deploy.dollars() * 1e6);
  }

  private void boxes(int boxes) {
    team.addBoxes(boxes);
    plane.restFor(Duration.ofMinutes(1));
    Usage hour = Invoked.sum(plane.restFor(Duration.ofHours(1)), Invoked::isApi).times(1.0 / boxes);
    figures.put("Requests of a box in an hour", hour.get(Unit.API_REQUEST));
    figures.put("Their read units", hour.get(Unit.READ_UNIT));
    figures.put("Their write units", hour.get(Unit.WRITE_UNIT));
    noteRest();
    noteStatus();
    figures.put("A pass of notify, ms", longest(plane.restFor(Duration.ofMinutes(2)), "notify"));
    plane.restartNotifier();
    figures.put(
        "Its first in a new environment, ms",
        longest(plane.restFor(Duration.ofMinutes(2)), "notify"));
  }

  private void noteDeploy(Usage deploy) {
    figures.put("Read units of a deploy", deploy.get(Unit.READ_UNIT));
    figures.put("Write units of a deploy", deploy.get(Unit.WRITE_UNIT));
  }

  private void noteRest() {
    Usage hour = Invoked.sum(plane.restFor(Duration.ofHours(1)), Invoked::isScheduled);
    figures.put("Read units of the scheduled functions in an idle hour", hour.get(Unit.READ_UNIT));
  }

  private void noteStatus() {
    Command baton = team.baton();
    Usage status = Invoked.sum(plane.during(baton::status), Invoked::isApi);
    figures.put("Read units of `baton status`", status.get(Unit.READ_UNIT));
  }

  private void noteReads(String figure, String path) {
    Usage request = Invoked.sum(plane.during(() -> team.baton().get(path)), Invoked::isApi);
    figures.put(figure, request.get(Unit.READ_UNIT));
  }

  private static double longest(List<Invoked> invocations, String function) {
    return invocations.stream()
        .filter(it -> it.function().equals(function))
        .mapToDouble(it -> it.usage().get(Unit.MILLISECOND))
        .max()
        .orElseThrow();
  }
}
