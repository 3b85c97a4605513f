package dev.baton.shared.box;

import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.Observations;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Task;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Explains an operation by how its boxes and their tasks stand. */
public final class BoxObserver {
  private final Platform platform;
  private final Roster roster;

  public BoxObserver(Platform platform, Roster roster) {
    this.platform = platform;
    this.roster = roster;
  }

  public void look(String operation) {
    new Operations(platform)
        .find(operation)
        .ifPresent(
            found ->
                new Observations(platform)
                    .record(operation, () -> Json.tree(Map.of("summary", lines(found)))));
  }

  private List<String> lines(Operations.Snapshot snapshot) {
    List<Task> tasks = snapshot.run().map(run -> run.work().tasks()).orElse(List.of());
    return snapshot.operation().order().admissions().stream()
        .flatMap(admission -> Admission.boxOf(admission).flatMap(roster::find).stream())
        .flatMap(box -> lines(box, tasks))
        .toList();
  }

  private Stream<String> lines(Box box, List<Task> tasks) {
    Instant beforeReading = platform.now();
    Optional<Presence> presence = Presence.of(new Table(platform), box);
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s is %s%s, and was %s."
            .formatted(
                box.name(),
                box.state(),
                Presence.isSilent(box, presence, beforeReading) ? " but silent" : "",
                presence.map(it -> "last seen at " + it.lastSeen()).orElse("never seen")));
    for (Task task : tasks) {
      if (task.box().equals(box.name())) {
        String doing = presence.map(it -> it.said().doing().get(task.id())).orElse("not reported");
        lines.add(
            "It was given %s at %s: %s."
                .formatted(
                    task.header().type(),
                    task.postedAt(),
                    task.answer() == null ? doing : "reported"));
      }
    }
    presence.ifPresent(
        it -> it.said().troubles().forEach(trouble -> lines.add("Its agent says: " + trouble)));
    return lines.stream();
  }
}
