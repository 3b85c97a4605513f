package dev.baton.costs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.baton.benchmark.suite.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts and prices each kind of operation, its steps, and a month of an idle and a busy stack. */
public final class CostBenchmark {
  private static final String DEPLOY = "Deploy, 3 machines";
  private static final String APPLY = "Bundle apply, 10 files";
  private static final String MOVE = "Move";
  private static final String ADOPT = "Adoption of a run";
  private static final String DOWN = "Its down";
  private static final int APPS = 20;
  private static final int BOXES = 5;
  private static final int WORKING_DAYS = 22;
  private static final int SLOWER = 5;

  private final Template template;
  private final Map<String, Cost> operations = new LinkedHashMap<>();

  private CostBenchmark(Template template) {
    this.template = template;
  }

  /** Takes the launcher, which is beside the template. */
  public static void main(String[] args) throws IOException {
    CostBenchmark benchmark =
        new CostBenchmark(Template.read(Path.of(args[0]).resolveSibling("template.yaml")));
    benchmark.measureOperations();
    benchmark.printSteps();
    benchmark.printOperations();
    benchmark.printMonth();
    benchmark.printEachStep();
  }

  private void measureOperations() {
    for (boolean told : List.of(false, true)) {
      try (MeteredPlane plane = new MeteredPlane(template)) {
        EmptySteps steps = new EmptySteps(plane.whole().world(), told);
        steps.run();
        String name = told ? "The same, with a timeline line each" : "20 empty steps";
        operations.put(name, plane.costOf(steps::run));
      }
    }
    try (MeteredPlane plane = new MeteredPlane(template)) {
      Team team = new Team(plane.whole());
      team.deploy(1, 3);
      operations.put(DEPLOY, plane.costOf(() -> team.deploy(1, 3)));
      operations.put("Its rollback", plane.costOf(team::rollBack));
      operations.put(ADOPT, plane.costOf(team::adoptRun));
      operations.put(DOWN, plane.costOf(team::destroyRun));
      operations.put(
          "Capacity, queued for a day and released",
          plane.costOf(() -> team.buyCapacity(Duration.ofDays(1))));
      team.addBoxes(2);
      team.applyBundle(10);
      operations.put(APPLY, plane.costOf(() -> team.applyBundle(10)));
      team.createInstance(0);
      operations.put("Snapshot", plane.costOf(() -> team.snapshot(0)));
      operations.put(MOVE, plane.costOf(() -> team.move(0, 1)));
    }
  }

  private void printSteps() {
    Table table =
        new Table(
            "A step of | Read units | Write units | SQS requests | Invocations | Milliseconds"
                + " | USD a million | With its history");
    operations.forEach(
        (name, cost) -> {
          Usage step = cost.workers().times(1 / cost.workers().get(Unit.STEP));
          table.row(
              "%s | %.1f | %.1f | %.1f | %.1f | %.0f | %.2f | %.2f",
              name,
              step.get(Unit.READ_UNIT),
              step.get(Unit.WRITE_UNIT),
              step.get(Unit.SQS_REQUEST),
              step.get(Unit.INVOCATION),
              step.get(Unit.MILLISECOND),
              step.dollarsForAMillionSteps(),
              cost.workers().plus(cost.history()).dollarsForAMillionSteps());
        });
    table.print();
  }

  private void printOperations() {
    Table table =
        new Table(
            "Operation | Steps | API requests | Invocations | SQS requests | Read units"
                + " | Write units (index) | USD | At five times the time");
    operations.forEach(
        (name, cost) -> {
          Usage all = cost.total();
          table.row(
              "%s | %.0f | %.0f | %,.0f | %,.0f | %,.0f | %,.0f (%,.0f) | %.5f | %.5f",
              name,
              all.get(Unit.STEP),
              all.get(Unit.API_REQUEST),
              all.get(Unit.INVOCATION),
              all.get(Unit.SQS_REQUEST),
              all.get(Unit.READ_UNIT),
              all.get(Unit.WRITE_UNIT),
              all.get(Unit.INDEX_WRITE_UNIT),
              all.dollars(),
              all.slowedBy(SLOWER).dollars());
        });
    table.print();
  }

  private void printMonth() {
    Map<String, Usage> bill = new LinkedHashMap<>();
    try (MeteredPlane plane = new MeteredPlane(template)) {
      Usage idle = aMonthOf(plane, Duration.ofDays(1));
      bill.put("Alarms", template.alarms());
      bill.put("Metrics", plane.meter().metrics());
      bill.put("Lambda's polling of the queues", template.polling(Assumed.POLLERS));
      bill.put("The reaper and the notify function", idle);
      bill.put("The table's key, for those two", template.tableKey(2));
      Usage stack = sum(bill);
      bill.put("**An idle stack**", stack);

      Map<String, Usage> work = teamsWork(plane, idle);
      bill.putAll(work);
      bill.put("**The team's bill**", stack.plus(sum(work)));
    }
    bill.put(
        "More, if Lambda keeps five polls open on each queue",
        template.polling(Assumed.MOST_POLLERS - Assumed.POLLERS));
    Table table = new Table("A month of | USD");
    bill.forEach((name, usage) -> table.row("%s | %.2f", name, Math.max(0, usage.dollars())));
    table.print();
  }

  /** Each line is what a stack at rest costs with that thing, over what it cost without. */
  private Map<String, Usage> teamsWork(MeteredPlane plane, Usage idle) {
    Duration hours = Duration.ofHours(6);
    Team team = new Team(plane.whole());
    team.deploy(APPS, 3);
    Usage withApps = aMonthOf(plane, Duration.ofDays(1));
    team.addBoxes(BOXES);
    Usage withBoxes = aMonthOf(plane, hours);
    for (int instance = 0; instance < BOXES; instance++) {
      team.createInstance(instance);
    }
    Usage withInstances = aMonthOf(plane, hours);

    Map<String, Usage> work = new LinkedHashMap<>();
    work.put("20 apps at rest", withApps.minus(idle));
    work.put("5 idle boxes", withBoxes.minus(withApps));
    work.put("5 instances, with a snapshot each hour", withInstances.minus(withBoxes));
    work.put("440 deploys: each app, each working day", times(DEPLOY, APPS * WORKING_DAYS));
    work.put(
        "20 applies, 10 moves, and 10 runs adopted and destroyed",
        times(APPLY, 20).plus(times(MOVE, 10)).plus(times(ADOPT, 10)).plus(times(DOWN, 10)));
    work.put("The table's key, for the other six functions at most", template.tableKey(6));
    return work;
  }

  private void printEachStep() {
    Table table =
        new Table("Operation | Its steps, with the read and write units of one run of each");
    operations.forEach(
        (name, cost) -> {
          Map<String, Usage> steps = new LinkedHashMap<>();
          cost.invocations().stream()
              .filter(it -> !it.step().isEmpty() && !it.step().startsWith("step-"))
              .forEach(it -> steps.merge(it.step(), it.usage(), Usage::plus));
          if (!steps.isEmpty()) {
            table.row(
                "%s | %s",
                name, steps.entrySet().stream().map(CostBenchmark::units).collect(joining(", ")));
          }
        });
    table.print();
  }

  private static String units(Map.Entry<String, Usage> step) {
    Usage all = step.getValue();
    long runs = Math.round(all.get(Unit.STEP));
    return "%s%s %d/%d"
        .formatted(
            runs == 1 ? "" : runs + " × ",
            step.getKey(),
            Math.round(all.get(Unit.READ_UNIT) / runs),
            Math.round(all.get(Unit.WRITE_UNIT) / runs));
  }

  private Usage times(String operation, int count) {
    return requireNonNull(operations.get(operation)).total().times(count);
  }

  private static Usage aMonthOf(MeteredPlane plane, Duration sample) {
    Cost cost = plane.costOf(() -> plane.whole().world().runFor(sample));
    return Invoked.sum(cost.invocations(), it -> true)
        .plus(cost.history())
        .times((double) Assumed.MONTH.toSeconds() / sample.toSeconds());
  }

  private static Usage sum(Map<String, Usage> lines) {
    return lines.values().stream().reduce(Usage.NONE, Usage::plus);
  }
}
