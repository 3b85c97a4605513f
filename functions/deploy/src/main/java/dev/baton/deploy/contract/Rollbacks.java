package dev.baton.deploy.contract;

import static java.util.stream.Collectors.toMap;

import dev.baton.shared.http.Fields;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Makes a request to go back into the deploy of an earlier release. */
record Rollbacks(Table table) {

  /** The earlier digest and config, with the current secrets. */
  Spec spec(String app, Fields fields) {
    FlyApp record = FlyApp.read(table, app);
    Release current = History.releaseOf(app, record);
    PastRelease target = target(app, fields.integer("to"), current.number(), record);
    Spec old = target.spec();
    boolean standing = record.standbyOf(target.release().number()).isPresent();
    Optional<Spec> present = PastRelease.find(table, app, current.number()).map(PastRelease::spec);
    Map<String, List<String>> placement = placement(target, record, standing);
    Spec spec =
        new Spec(
            app,
            old.image(),
            old.groups(),
            old.mounts(),
            old.releaseCommand(),
            placement.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, it -> it.getValue().size())),
            standing ? old.regions() : List.of(),
            old.primaryRegion(),
            present.map(Spec::secretsVersion).orElse(null),
            fields.duration("healthTimeout").orElse(old.healthTimeout()),
            fields.duration("settle").orElse(current.settle()),
            Spec.MAX_MACHINES,
            present.map(Spec::leave).orElse(List.of()),
            new Handling(
                false,
                Handling.keepOld(fields),
                null,
                target.pinnedImage(),
                target.release().number(),
                null,
                placement));
    DeployRequest.requireValidOptions(spec);
    return spec;
  }

  private PastRelease target(String app, Optional<Integer> to, long current, FlyApp record) {
    return to.map(number -> PastRelease.require(table, app, number))
        .or(() -> defaultTarget(app, current, record))
        .orElseThrow(() -> PastRelease.unknown(app, "before " + current));
  }

  /** If a deploy failed after routing and never committed, the way back is the current release. */
  private Optional<PastRelease> defaultTarget(String app, long current, FlyApp record) {
    Optional<PastRelease> previous = PastRelease.below(table, app, current, 1).stream().findFirst();
    List<String> replaced = previous.map(it -> it.release().machineIds()).orElse(List.of());
    return replaced.containsAll(record.kept()) ? previous : PastRelease.find(table, app, current);
  }

  /** A group keeps its present size and regions, unless it has gone or its old set stands by. */
  private static Map<String, List<String>> placement(
      PastRelease target, FlyApp record, boolean standing) {
    Map<String, List<String>> placement = new TreeMap<>();
    Running.of(target)
        .groups()
        .forEach(
            (group, ran) -> {
              boolean exists = record.replicas().stream().anyMatch(it -> it.group().equals(group));
              if (!exists || (standing && ran.mount() == null)) {
                placement.put(group, ran.regions());
              }
            });
    return placement;
  }
}
