package dev.baton.notify.contract;

import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.state.EveryAppKind;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a webhook is told of.
 *
 * @param app absent for every app, and for what belongs to none
 * @param on types, or first words of types; if empty, all but the reminders
 */
public record Interest(@Nullable String app, List<String> on) {
  static Interest checked(@Nullable String app, List<String> on) {
    for (String word : on) {
      if (topics().noneMatch(topic -> names(word, topic))) {
        throw Refusal.invalid(
            "invalid_field",
            "on has %s, which is no type and no first word of one. The types are %s"
                .formatted(
                    Names.quote(word), String.join(", ", topics().map(Topic::json).toList())));
      }
    }
    return new Interest(
        app == null ? null : Names.app(app), on.stream().distinct().sorted().toList());
  }

  public boolean covers(Concern concern) {
    return types().contains(concern.type()) && (app == null || isOwn(app, concern));
  }

  /** An app's webhook hears no more than a token for that app may read. */
  private static boolean isOwn(String app, Concern concern) {
    return concern.app() == null
        ? concern.type() == Topic.APP_FROZEN
        : app.equals(concern.app()) && !EveryAppKind.includes(concern.kind());
  }

  /** Each type that it stands for. */
  List<Topic> types() {
    return topics().filter(this::covers).toList();
  }

  private boolean covers(Topic topic) {
    return on.isEmpty()
        ? topic.weight() != Topic.Weight.REMINDER
        : on.stream().anyMatch(word -> names(word, topic));
  }

  private static boolean names(String word, Topic topic) {
    return topic.json().equals(word) || topic.json().startsWith(word + ".");
  }

  /** A test is asked for, and a halted plane sends nothing. */
  private static Stream<Topic> topics() {
    return Arrays.stream(Topic.values())
        .filter(topic -> topic != Topic.WEBHOOK_TEST && topic != Topic.PLANE_HALTED);
  }
}
