package dev.baton.move.contract;

import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Instances;
import dev.baton.move.contract.record.Stuck;
import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.OperationConcerns;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.box.Roster;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Instances that are down, or whose snapshots fail. */
public record MoveWatch(Platform platform, Roster roster) implements Watch {
  @Override
  public List<RecordType<?>> records() {
    return List.of(Instance.TYPE);
  }

  @Override
  public List<Concern> ofRecord(Row<Envelope> row) {
    return Instance.TYPE.open(row.value()).map(this::of).orElse(List.of());
  }

  /** An operation that is stuck has yet to write what it knows into the record. */
  @Override
  public Optional<List<Concern>> ofOperation(Run run) {
    String resource = run.pin().resource();
    if (!resource.startsWith(Kinds.RESOURCE_PREFIX) || Stuck.of(run).isEmpty()) {
      return Optional.empty();
    }
    return instances()
        .record(resource.substring(Kinds.RESOURCE_PREFIX.length()))
        .map(record -> Lists.concat(of(record), stuck(run)));
  }

  /** It counts as a wait during each new try too, or the alarm's count would keep falling to 0. */
  private static List<Concern> stuck(Run run) {
    if (run.position().waiting() != null) {
      return OperationConcerns.waits(run);
    }
    String message = Concern.title(run) + " has needed a person, and is trying its step again.";
    return List.of(Concern.of(Topic.OPERATION_WAITING, run, message, "baton op show " + run.id()));
  }

  @Override
  public List<Concern> ofLostBoxes(Set<String> boxes) {
    return instances().all().stream()
        .filter(record -> boxes.contains(record.placed().box()))
        .flatMap(record -> of(record).stream())
        .toList();
  }

  private List<Concern> of(Instance record) {
    if (record.deleted()) {
      return List.of();
    }
    InstanceView view = InstanceView.of(instances().standing(record), roster);
    if (view.state().equals("down")) {
      String down = "is down on %s: %s".formatted(view.box(), view.problem());
      return List.of(concern(Topic.INSTANCE_DOWN, view, down));
    }
    String problem = record.chores().problem();
    return problem == null
        ? List.of()
        : List.of(concern(Topic.INSTANCE_SNAPSHOTS_FAILING, view, "lacks a snapshot. " + problem));
  }

  private static Concern concern(Topic type, InstanceView view, String predicate) {
    String name = view.name();
    return Concern.of(type, name, name + " " + predicate, "baton instance show " + name)
        .in(view.app())
        .on(view.box());
  }

  private Instances instances() {
    return new Instances(new Table(platform));
  }
}
