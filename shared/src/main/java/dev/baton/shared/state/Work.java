package dev.baton.shared.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The part of a run that its steps produce.
 *
 * @param checkpoint the kind's own state; absent until a step saves one
 * @param effects journalled and not settled: each may or may not have happened
 * @param tasks those of the current step
 */
public record Work(
    @Nullable JsonNode checkpoint,
    List<Effect> effects,
    List<String> warnings,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Task> tasks) {
  static final Work NONE = new Work(null, List.of(), List.of(), List.of());

  public Optional<Task> task(String id) {
    return tasks.stream().filter(task -> task.id().equals(id)).findFirst();
  }

  public Work withTasks(List<Task> changed) {
    return new Work(checkpoint, effects, warnings, changed);
  }

  /** Adds the answers that {@code other} has to tasks of this work. The first answer stands. */
  public Work withAnswersFrom(List<Task> other) {
    UnaryOperator<Task> answered =
        task -> other.stream().filter(it -> it.id().equals(task.id())).findFirst().orElse(task);
    return withTasks(
        tasks.stream().map(task -> task.answer() == null ? answered.apply(task) : task).toList());
  }

  public long answers() {
    return tasks.stream().filter(task -> task.answer() != null).count();
  }
}
