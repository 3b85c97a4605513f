package dev.baton.shared.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.state.Task;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.step.Tasks;
import dev.baton.shared.table.Document;
import dev.baton.shared.table.Documents;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Supplier;

/** A step's side of tasks: it posts one once, and says each time how it stands. */
public final class Errands {
  private static final Duration SOONEST = Duration.ofSeconds(2);
  private static final Duration LATEST = Duration.ofSeconds(30);

  private final Table table;
  private final Roster roster;

  public Errands(Platform platform, Roster roster) {
    this.table = new Table(platform);
    this.roster = roster;
  }

  /**
   * Posts the task if this step has not yet, to a box whose entry verifies.
   *
   * @param name tells the step's tasks apart; lower-case letters, digits and hyphens
   */
  public <T> Errand<T> run(
      StepContext step,
      String name,
      Member member,
      Supplier<Tasks.Request> request,
      Class<T> result) {
    Optional<Task> posted = step.tasks().find(name);
    Task.Answer answer = posted.map(Task::answer).orElse(null);
    if (answer != null) {
      return read(posted.orElseThrow(), answer, result);
    }
    Box box = roster.find(member.box()).orElse(null);
    if (box == null) {
      return new Errand.Lost<>("the box " + member.box() + " is not in the roster");
    }
    Optional<String> lost = box.hasLost(member);
    if (lost.isPresent()) {
      return new Errand.Lost<>(lost.get());
    }
    Task task =
        posted.orElseGet(
            () -> step.tasks().post(name, member.box(), member.enrollment(), request.get()));
    Optional<Presence> presence = Presence.of(table, box);
    if (Presence.isMissed(table, box, presence, step.readsAsOf())) {
      String since =
          presence
              .map(it -> it.lastSeen().truncatedTo(ChronoUnit.SECONDS).toString())
              .orElse("it joined");
      return new Errand.Silent<>("the box " + box.name() + " has been silent since " + since);
    }
    String note =
        presence
            .map(it -> it.said().doing().get(task.id()))
            .map(doing -> box.name() + ": " + doing)
            .orElse("Waiting for " + box.name());
    // A report wakes the step. This only brings news, and notices silence.
    Duration after =
        Durations.clamp(
            Duration.between(task.postedAt(), step.now()).dividedBy(4), SOONEST, LATEST);
    boolean news = !note.equals(step.position().note());
    return new Errand.Pending<>(new Decision.CheckAgain(after, note, news));
  }

  private <T> Errand<T> read(Task task, Task.Answer answer, Class<T> type) {
    Document result = answer.result();
    String agent = "the agent on " + task.box();
    if (result == null) {
      return new Errand.Lost<>(agent + " did not run its task: " + answer.refusal());
    }
    JsonNode tree = new Documents(table).read(result, JsonNode.class);
    try {
      return new Errand.Done<>(Json.read(tree, type), task.postedAt(), answer.at());
    } catch (IllegalArgumentException e) {
      return new Errand.Lost<>(agent + " sent a report that this release cannot read");
    }
  }
}
